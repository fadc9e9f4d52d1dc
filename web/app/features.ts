import { agentsFeature } from '../agents/feature.ts';
import { appFeature } from '../app/feature.ts';
import { bridgeFeature } from '../bridge/feature.ts';
import { canvasFeature } from '../canvas/feature.ts';
import { changesFeature } from '../changes/feature.ts';
import { commentsFeature } from '../comments/feature.tsx';
import { connectFeature } from '../connect/feature.ts';
import { editingFeature } from '../editing/feature.ts';
import { evidenceFeature } from '../evidence/feature.ts';
import { glossaryFeature } from '../glossary/feature.ts';
import { guidelinesFeature } from '../guidelines/feature.ts';
import { historyFeature } from '../history/feature.ts';
import { importFeature } from '../import/feature.ts';
import { installFeature } from '../install/feature.ts';
import { languagesFeature } from '../languages/feature.ts';
import { linkedFeature } from '../linked/feature.ts';
import { mergeFeature } from '../merge/feature.ts';
import { modelsFeature } from '../models/feature.ts';
import { openItemsFeature } from '../open-items/feature.ts';
import { outlineFeature } from '../outline/feature.ts';
import { paletteFeature } from '../palette/feature.ts';
import { problemsFeature } from '../problems/feature.ts';
import { projectFeature } from '../project/feature.ts';
import { providersFeature } from '../providers/feature.ts';
import { reviewFeature } from '../review/feature.tsx';
import { searchFeature } from '../search/feature.ts';
import { settingsFeature } from '../settings/feature.ts';
import { shareFeature } from '../share/feature.ts';
import { signOffsFeature } from '../sign-offs/feature.ts';
import { sourcesFeature } from '../sources/feature.ts';
import { suspectFeature } from '../suspect/feature.ts';

export const FEATURES = [
  agentsFeature,
  appFeature,
  bridgeFeature,
  canvasFeature,
  changesFeature,
  commentsFeature,
  connectFeature,
  editingFeature,
  evidenceFeature,
  glossaryFeature,
  guidelinesFeature,
  historyFeature,
  importFeature,
  installFeature,
  languagesFeature,
  linkedFeature,
  mergeFeature,
  modelsFeature,
  openItemsFeature,
  outlineFeature,
  paletteFeature,
  problemsFeature,
  projectFeature,
  providersFeature,
  reviewFeature,
  searchFeature,
  settingsFeature,
  shareFeature,
  signOffsFeature,
  sourcesFeature,
  suspectFeature,
];
