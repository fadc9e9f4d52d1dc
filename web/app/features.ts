import { agentsFeature } from '../agents/feature.ts';
import { appFeature } from '../app/feature.ts';
import { bridgeFeature } from '../bridge/feature.ts';
import { changesFeature } from '../changes/feature.ts';
import { connectFeature } from '../connect/feature.ts';
import { installFeature } from '../install/feature.ts';
import { projectFeature } from '../project/feature.ts';
import { providersFeature } from '../providers/feature.ts';
import { settingsFeature } from '../settings/feature.ts';

export const FEATURES = [
  agentsFeature,
  appFeature,
  bridgeFeature,
  changesFeature,
  connectFeature,
  installFeature,
  projectFeature,
  providersFeature,
  settingsFeature,
];
