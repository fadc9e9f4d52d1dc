import type { Workspace } from '../workspace.ts';
import { citationMethods } from './citations.ts';
import { coverageMethods } from './coverage.ts';
import { libraryMethods } from './library.ts';
import { pinMethods } from './pins.ts';

export function sourcesService(workspace: Workspace) {
  return {
    ...libraryMethods(workspace),
    ...citationMethods(workspace),
    ...coverageMethods(workspace),
    ...pinMethods(workspace),
  };
}
