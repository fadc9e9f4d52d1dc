import { hashBytes } from '../../shared/hash.ts';
import {
  isRecordPath,
  isUnfilled,
  recordAt,
  recordFromFile,
  recordPath,
  RECORDS_FOLDER,
  UNREADABLE,
} from '../../shared/model/records/project-layout.ts';
import { RECORD_FORMAT } from '../../shared/model/records/record.ts';
import type { RecordRow } from '../store/database.ts';
import type { RecordStore } from '../store/record-store.ts';
import { bytesOf, stampOf, type Folder } from './folder.ts';

/** A record file to look at, with the row that the browser had for it before the folder was asked. */
export interface Wanted {
  readonly path: string;
  readonly row: RecordRow | undefined;
  /** Absent where a listing has shown that there is no such file. */
  readonly open?: () => Promise<File | undefined>;
}

export interface Content {
  readonly text: string;
  readonly hash: string;
}

export async function contentOf(file: File): Promise<Content> {
  const bytes = await bytesOf(file);
  return { text: new TextDecoder().decode(bytes), hash: await hashBytes(bytes) };
}

export const filesAt = (folder: Folder, store: RecordStore, paths: Iterable<string>): Wanted[] =>
  [...paths].map((path) => ({ path, row: store.row(recordAt(path)), open: () => folder.read(path) }));

/** Every record file of the folder, and every one that it has lost. */
export async function allFiles(folder: Folder, store: RecordStore): Promise<Wanted[]> {
  const rows = new Map(store.rows().flatMap((row) => (row.place === 'browser' ? [] : [[recordPath(row), row]])));
  const wanted = new Map<string, Wanted>([...rows].map(([path, row]) => [path, { path, row }]));
  for (const [path, handle] of await folder.list(RECORDS_FOLDER, 2, () => true)) {
    if (!isRecordPath(path)) continue;
    // A sync service names its conflicted copies in ways that we would not.
    const key = recordPath(recordAt(path));
    if (key === path || !wanted.get(key)?.open)
      wanted.set(key, { path, row: rows.get(key), open: () => handle.getFile() });
  }
  return [...wanted.values()];
}

/** What became of a file. One that cannot be read at all, such as a cloud drive's placeholder, has no content. */
async function look({ open, row }: Wanted): Promise<'same' | 'gone' | (Partial<Content> & { stamp?: string })> {
  try {
    const file = await open?.();
    if (!file) return 'gone';
    return row?.stamp === stampOf(file) ? 'same' : { ...(await contentOf(file)), stamp: stampOf(file) };
  } catch (error) {
    if ((error as Error).name === 'NotFoundError') return 'gone';
    if ((error as Error).name === 'NotReadableError') return {};
    throw error;
  }
}

/** The row that a file now calls for; nothing if the browser's stands. One that was changed here is left to be written. */
export async function rowFor(store: RecordStore, wanted: Wanted): Promise<RecordRow | undefined> {
  const { path, row } = wanted;
  if (row?.dirty) return undefined;
  const found = await look(wanted);
  if (found === 'same') return undefined;
  // Git does not carry local records, so a missing file is no colleague's removal.
  if (row?.place === 'local' && !isUnfilled(row) && (found === 'gone' || found.text === ''))
    return { ...row, synced: undefined, dirty: true };
  if (found === 'gone') return row && store.inStep({ ...row, value: undefined });

  const { text, hash, stamp } = found;
  if (row && hash !== undefined && hash === row.synced) return { ...row, stamp };
  const record = recordFromFile(path, text ?? '');
  if (record.format !== UNREADABLE) return { ...store.inStep(record, hash), stamp };
  // The browser may now hold the only copy of what the file said.
  const damaged = text === '' ? 'empty' : 'unreadable';
  return { ...store.inStep(row?.format === RECORD_FORMAT ? row : record, hash), stamp, damaged };
}
