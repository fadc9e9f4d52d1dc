import { appFeature } from '../app/feature.ts';
import { installFeature } from '../install/feature.ts';
import { settingsFeature } from '../settings/feature.ts';

export const FEATURES = [appFeature, installFeature, settingsFeature];
