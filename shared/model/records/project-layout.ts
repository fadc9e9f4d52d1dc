import { Refusal } from '../../refusal.ts';
import type { StoredRecord } from './record.ts';

// Where things lie in a project folder. Paths are relative to it and use `/`.

export const RECORDS_FOLDER = 'casewright';
export const LOCAL_FOLDER = `${RECORDS_FOLDER}/local`;
/** Each argument file's history and draft. */
export const STATE_FOLDER = `${LOCAL_FOLDER}/state`;
export const MANIFEST = 'af.proj';

/** How many folders down argument files are looked for. */
export const SEARCH_DEPTH = 3;

/** Whether a folder of this name is looked into for argument files. */
export const isSearchedFolder = (name: string): boolean =>
  !name.startsWith('.') && ![RECORDS_FOLDER, 'node_modules', 'exports'].includes(name);

/** Whether a file is, by its name, an argument of a folder that has no manifest. */
export const isArgumentFile = (path: string): boolean => /\.(sacm|xmi|sacm\.xml)$/i.test(path);

export function checkInsideProject(path: string): void {
  if (/^[a-z]:/i.test(path) || path.split(/[/\\]/).some((part) => part === '' || part === '..'))
    throw new Refusal(`"${path}" is not a path inside the project.`, 'outside_project');
}

interface ManifestFile {
  path?: unknown;
  role?: unknown;
}

/** The argument files that an Assurance Forge manifest lists. */
export function manifestArguments(manifest: string): string[] {
  if (/^<{7}/m.test(manifest))
    throw new Refusal(`${MANIFEST} holds git conflict markers. If only "rawHash" differs, keep either side.`);
  let files: unknown;
  try {
    files = (JSON.parse(manifest.replace(/^\ufeff/, '')) as { files?: unknown } | null)?.files;
  } catch (error) {
    throw new Refusal(`${MANIFEST} is not valid JSON: ${(error as Error).message}.`);
  }
  if (!Array.isArray(files)) throw new Refusal(`${MANIFEST} lists no files.`);
  const paths = files
    .filter((file: ManifestFile | null) => file?.role === 'sacm.argument')
    .map((file) => String(file.path));
  paths.forEach(checkInsideProject);
  return paths;
}

/** The manifest with the `rawHash` of one file replaced, and every other byte as it was. */
export function withRawHash(manifest: string, path: string, hash: string): string {
  return manifest.replace(/\{(?:[^{}"]|"(?:[^"\\]|\\.)*"|\{[^{}]*\})*\}/g, (entry) =>
    (JSON.parse(entry) as ManifestFile).path === path ? entry.replace(/("rawHash"\s*:\s*")[^"]*/, `$1${hash}`) : entry,
  );
}

export const fileName = (id: string): string =>
  encodeURIComponent(id).replace(/[*~]|^\./g, (char) => `%${char.charCodeAt(0).toString(16).toUpperCase()}`);

export const recordPath = ({ place, kind, id }: Pick<StoredRecord, 'place' | 'kind' | 'id'>): string =>
  `${place === 'shared' ? RECORDS_FOLDER : LOCAL_FOLDER}/${kind}/${fileName(id)}.json`;

// No record's name starts with a dot. Such a file is the system's or a sync service's, as `._NAME.json` is on macOS.
const RECORD_PATH = /^casewright\/(local\/)?(?!local\/)([a-z0-9-]+)\/(?!\.)([^/]+)\.json$/;

export const isRecordPath = (path: string): boolean => RECORD_PATH.test(path);

const sortKeys = (_key: string, value: unknown): unknown =>
  value && typeof value === 'object' && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** The format of a file that is not a record at all. Its value is the file's text. */
export const UNREADABLE = 0;

/** Whether its file has only ever been seen empty, as a sync service leaves one that it has yet to fill. */
export const isUnfilled = ({ format, value }: { readonly format?: number; readonly value?: unknown }): boolean =>
  format === UNREADABLE && value === '';

/** Stable JSON, so that the same record is the same bytes and git merges it. */
export const recordText = ({ format, value }: StoredRecord): string =>
  format === UNREADABLE ? String(value) : `${JSON.stringify({ format, value }, sortKeys, 2)}\n`;

/** Which record a file holds, for which `isRecordPath` is true. */
export function recordAt(path: string): Pick<StoredRecord, 'place' | 'kind' | 'id'> {
  const [, local, kind = '', name = ''] = RECORD_PATH.exec(path) ?? [];
  const record = { kind, place: local ? 'local' : 'shared', id: name } as const;
  try {
    return { ...record, id: decodeURIComponent(name) };
  } catch {
    return record;
  }
}

/** The record in such a file. Never throws: what does not parse is kept as unreadable. */
export function recordFromFile(path: string, text: string): StoredRecord {
  const record = { ...recordAt(path), format: UNREADABLE, value: text };
  try {
    const { format, value } = JSON.parse(text.replace(/^\ufeff/, '')) as Partial<StoredRecord>;
    return typeof format === 'number' && value !== undefined ? { ...record, format, value } : record;
  } catch {
    return record;
  }
}
