import { readFile, stat } from 'node:fs/promises';
import { catalogInUse } from '../../shared/guidelines/in-use.ts';
import { readCatalog, refuseOversized } from '../../shared/guidelines/load.ts';
import type { Catalog } from '../../shared/guidelines/schema.ts';
import type { Records } from '../../shared/records/records.ts';
import { Refusal } from '../../shared/refusal.ts';

/** The catalog that `--catalog` names, or else the one that the project uses. */
export async function chooseCatalog(path: string | undefined, records: Records): Promise<Catalog> {
  if (path === undefined) return catalogInUse(records);
  try {
    refuseOversized((await stat(path)).size, path);
    return readCatalog(new TextDecoder().decode(await readFile(path)), path);
  } catch (error) {
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    throw new Refusal(`The catalog ${path} cannot be read: ${error.message}.`, 'unreadable');
  }
}
