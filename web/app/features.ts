import { appFeature } from '../app/feature.ts';

export const FEATURES = [appFeature];
