import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

// The bundler decides how deep this file lies, so the package's folder is searched for.
function findPackageFolder(): string {
  let folder = dirname(fileURLToPath(import.meta.url));
  while (!existsSync(join(folder, 'package.json')) && folder !== dirname(folder)) folder = dirname(folder);
  return folder;
}

const DIST = join(findPackageFolder(), 'dist');

export const APP_FOLDER = join(DIST, 'app');
export const BIN_FILE = join(DIST, 'bin', 'casewright.js');
