import * as z from 'zod/mini';
import { hashText } from '../../hash.ts';
import type { SacmDocument } from '../sacm/document.ts';
import { ORIGINALS_KIND, putRecord, type RecordChange, type RecordKind, type StoredRecord } from './record.ts';
import type { Records } from './records.ts';

// A record names its argument file in `file`. After a rename it is read under the new name, and is not rewritten, so
// that git still merges it and a checkout of the old name finds it as it was.

const renameSchema = z.object({
  from: z.string(),
  to: z.string(),
  /** Of two renames that list a record, the later generation holds. */
  generation: z.int(),
  /** As `KIND/ID`. They stay with `to` even if another case takes the old name. */
  records: z.array(z.string()),
});

export const RENAMES: RecordKind<z.infer<typeof renameSchema>> = {
  name: 'renames',
  place: 'shared',
  schema: renameSchema,
};

/** For each name that no file has any more, the path that its case has now. */
export type Renamed = Readonly<Record<string, string>>;

type Refile = (record: StoredRecord) => StoredRecord;

const keyOf = ({ kind, id }: StoredRecord): string => `${kind}/${id}`;

/** The argument file that a record names, if any. */
export function fileOf({ kind, value }: Pick<RecordChange, 'kind' | 'value'>): string | undefined {
  const file = (value as { file?: unknown } | null)?.file;
  return typeof file === 'string' && kind !== ORIGINALS_KIND ? file : undefined;
}

export const withFile = (record: StoredRecord, file: string | undefined): StoredRecord =>
  file === fileOf(record) ? record : { ...record, value: { ...(record.value as object), file } };

const inOrder = (records: Records): z.infer<typeof renameSchema>[] =>
  records.all(RENAMES).toSorted((a, b) => a.generation - b.generation);

/** The name that a record has by the stored renames alone. */
function recordedName(records: Records): (record: StoredRecord) => string | undefined {
  const moved = new Map(inOrder(records).flatMap(({ to, records: keys }) => keys.map((key) => [key, to] as const)));
  return (record) => fileOf(record) && (moved.get(keyOf(record)) ?? fileOf(record));
}

function byName(records: Records): Map<string, StoredRecord[]> {
  const nameOf = recordedName(records);
  const named = new Map<string, StoredRecord[]>();
  for (const record of records.stored()) {
    const name = record.place === 'browser' ? undefined : nameOf(record);
    if (name && !named.get(name)?.push(record)) named.set(name, [record]);
  }
  return named;
}

const refilers = new WeakMap<Renamed, { renames: unknown; refile: Refile }>();

/** The records, each with the name that its argument file has now. */
export function refiled(records: Records, renamed: Renamed): Records {
  const renames = records.all(RENAMES);
  if (renames.length === 0 && Object.keys(renamed).length === 0) return records;
  let last = refilers.get(renamed);
  if (last?.renames !== renames) {
    const [nameOf, now] = [recordedName(records), new Map(Object.entries(renamed))];
    const refile: Refile = (record) => withFile(record, now.get(nameOf(record) ?? '') ?? nameOf(record));
    refilers.set(renamed, (last = { renames, refile }));
  }
  return records.mapped(last.refile);
}

/** To store with the next change, so that nobody has to work `renamed` out again. */
export function renameRecords(records: Records, renamed: Renamed): RecordChange[] {
  if (Object.keys(renamed).length === 0) return [];
  const [named, earlier] = [byName(records), inOrder(records)];
  const generation = (earlier.at(-1)?.generation ?? 0) + 1;
  return Object.entries(renamed).flatMap(([from, to]) => {
    const keys = (named.get(from) ?? []).map(keyOf).sort();
    if (keys.length === 0 && earlier.some((rename) => rename.from === from && rename.to === to)) return [];
    const rename = { from, to, generation, records: keys };
    return putRecord(RENAMES, `${generation}-${hashText(JSON.stringify(rename)).slice(0, 12)}`, rename);
  });
}

/** The ids of the elements that records speak of, and every other text in them. */
function mentionsIn(records: readonly StoredRecord[]): { ids: Set<string>; texts: Set<string> } {
  const [ids, texts] = [new Set<string>(), new Set<string>()];
  const pending = records.map(({ value }) => value);
  for (const value of pending)
    for (const [key, inner] of Object.entries(value ?? {})) {
      if (typeof inner === 'object') pending.push(inner);
      else if (key === 'element' || key === 'elementId') ids.add(String(inner));
      else texts.add(String(inner));
      if (key.startsWith('statement ')) ids.add(key.slice('statement '.length));
    }
  return { ids, texts };
}

/** How many of the mentioned elements a case has; 0 if too few. Plain ids such as G1 count only with some wording, or in a relative. */
function fit({ ids, texts }: ReturnType<typeof mentionsIn>, doc: SacmDocument, isRelative: boolean): number {
  const present = [...ids].flatMap((id) => doc.elements.get(id) ?? []);
  const isTheSame = present.some(
    ({ id, fields: { text } }) =>
      /^[A-Za-z]+\d+-[a-z\d]{4}$/.test(id) ||
      (text && (texts.has(text.replace(/\s+/g, ' ').trim()) || texts.has(hashText(text)))),
  );
  return (isRelative || isTheSame) && present.length * 3 >= ids.size ? present.length : 0;
}

export interface ProjectFiles {
  readonly paths: readonly string[];
  exists(path: string): Promise<boolean>;
  /** Nothing for a file that cannot be read. */
  read(path: string): Promise<SacmDocument | undefined>;
}

export interface Renames {
  readonly renamed: Renamed;
  /** The names that records have, of files that are gone and have no clear successor. */
  readonly lost: readonly string[];
}

/**
 * Follows stored renames and those in `seen`. Failing that, records go to the one file that has their elements, if it
 * has no records of its own, renames tie it to their name, or the project has no other file.
 */
export async function findRenames(records: Records, files: ProjectFiles, seen: Renamed = {}): Promise<Renames> {
  const [named, stored] = [byName(records), inOrder(records)];
  const links = new Map([...stored.map(({ from, to }) => [from, to] as const), ...Object.entries(seen)]);
  const unstored = Object.keys(seen).filter(
    (name) => !stored.some(({ from, to }) => from === name && to === seen[name]),
  );
  const gone: string[] = [];
  for (const name of new Set([...named.keys(), ...unstored]))
    if (!files.paths.includes(name) && !(await files.exists(name))) gone.push(name);
  const follow = (name: string): string | undefined => {
    const chain = new Set([name]);
    for (const each of chain) chain.add(files.paths.includes(each) ? each : (links.get(each) ?? each));
    return [...chain].find((each) => files.paths.includes(each));
  };

  // A rename's record may arrive before its file, and whoever saw A become C may have missed that it was B in between.
  const pairs = [...stored.map(({ from, to }) => [from, to]), ...Object.entries(seen)];
  const relativesOf = (name: string): Set<string> => {
    const relatives = new Set([name]);
    for (const each of relatives)
      if (!files.paths.includes(each))
        for (const other of pairs.filter((pair) => pair.includes(each)).flat()) relatives.add(other);
    return relatives;
  };

  const claimed = new Set([...named.keys()].map(follow));
  for (const name of gone) {
    if (follow(name) !== undefined) continue;
    const mentions = mentionsIn(named.get(name) ?? []);
    const relatives = relativesOf(name);
    const fits = [];
    for (const path of files.paths) {
      const isAnotherCase = claimed.has(path) && !relatives.has(path) && files.paths.length > 1;
      const doc = isAnotherCase ? undefined : await files.read(path);
      if (doc) fits.push({ path, count: fit(mentions, doc, relatives.has(path)) });
    }
    const [best, second] = fits.sort((a, b) => b.count - a.count);
    if (best && best.count > (second?.count ?? 0)) links.set(name, best.path);
  }
  const followed = gone.map((name) => [name, follow(name)] as const);
  return {
    renamed: Object.fromEntries(followed.flatMap(([from, to]) => (to === undefined ? [] : [[from, to]]))),
    lost: followed.flatMap(([from, to]) => (to === undefined && named.has(from) ? from : [])),
  };
}
