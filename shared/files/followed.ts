import { hashBytes, hashText } from '../hash.ts';
import { checkInsideProject } from '../model/records/project-layout.ts';
import { putRecord, type RecordChange, type RecordKind } from '../model/records/record.ts';
import type { Records } from '../model/records/records.ts';
import { checkFileSize } from '../model/sacm/xml.ts';
import { Refusal } from '../refusal.ts';
import { inFile, type InputFile } from './input-file.ts';

// Files of the project folder whose content decides what is open. What was read joins a snapshot's records in memory
// and is never stored, so it cannot come from an earlier day or from another computer.

/** `unread`: nobody has looked yet, or there is no folder to look in. */
export type Followed<T> =
  | { readonly state: 'unread' | 'missing' }
  | { readonly state: 'unreadable'; readonly why: string }
  | { readonly state: 'read'; readonly value: T; readonly hash: string };

export type FollowedKind<T> = RecordKind<Followed<T>>;

export const followedKind = <T>(name: string): FollowedKind<T> => ({
  name: `followed-${name}`,
  place: 'browser',
  schema: { safeParse: (value) => ({ success: true, data: value as Followed<T> }) },
});

/** A path in the project, or a part of the file there, such as a sheet. */
export type Wanted = string | { readonly path: string; readonly part?: string; readonly encoding?: string };

const idOf = (wanted: Wanted): string =>
  JSON.stringify(
    typeof wanted === 'string'
      ? [wanted, null]
      : [wanted.path, wanted.part ?? null, ...(wanted.encoding ? [wanted.encoding] : [])],
  );

const UNREAD = { state: 'unread' } as const;

/** The same object until the bytes change. */
export const followedAt = <T>(records: Records, kind: FollowedKind<T>, wanted: Wanted): Followed<T> =>
  records.get(kind, idOf(wanted)) ?? UNREAD;

/** For a caller that has read a file itself, before anything wants it. */
export const followedRecord = <T>(kind: FollowedKind<T>, wanted: Wanted, now: Followed<T>): RecordChange =>
  putRecord(kind, idOf(wanted), now);

export interface Follower<Snapshot, T = unknown> {
  readonly kind: FollowedKind<T>;
  /** It runs after every edit. */
  wanted(snapshot: Snapshot): readonly Wanted[];
  /** With this, a path may be a folder: the files in and below it whose names match are read together. */
  readonly inFolder?: RegExp;
  /** The files are in the order of their paths. What it throws makes them unreadable. */
  read(files: readonly InputFile[], path: string, part?: string, encoding?: string): T | Promise<T>;
  /** For a file that is a case itself: that case, whose own files are followed too. */
  leadsTo?(value: T, path: string, from: Snapshot): Snapshot;
  /** What the browser is to store of what was read, for the day when the file cannot be read. */
  keep?(records: Records): RecordChange[];
}

export interface FolderFile {
  /** Its path in the project. */
  readonly name: string;
  readonly size: number;
  readonly modified: number;
  bytes(): Promise<Uint8Array>;
}

/** The file at a path, or the matching files of the folder there. None if there is neither; nothing if nobody can look. */
export type FilesAt = (path: string, inFolder?: RegExp) => Promise<FolderFile[] | undefined>;

/** What one look found. The next look reads only what has changed since. */
export type Seen = ReadonlyMap<string, { readonly stamp?: string; readonly record: RecordChange }>;

export const recordsSeen = (seen: Seen): RecordChange[] => [...seen.values()].map(({ record }) => record);

export const wantedBy = <S>(followers: readonly Follower<S>[], snapshot: S): Map<string, [Follower<S>, Wanted]> =>
  new Map(
    followers.flatMap((follower) =>
      follower.wanted(snapshot).map((wanted) => [`${follower.kind.name} ${idOf(wanted)}`, [follower, wanted]]),
    ),
  );

async function readAll<S>(
  follower: Follower<S>,
  found: readonly FolderFile[],
  { path, part, encoding }: Exclude<Wanted, string>,
  before?: Followed<unknown>,
): Promise<Followed<unknown>> {
  if (found.length === 0) return { state: 'missing' };
  inFile(path, () => checkFileSize(found.reduce((sum, { size }) => sum + size, 0)));
  const files: InputFile[] = [];
  for (const file of found) files.push({ name: file.name, bytes: await file.bytes() });
  const hashes = await Promise.all(files.map(async ({ name, bytes }) => [name, await hashBytes(bytes)]));
  const hash = hashText(JSON.stringify(hashes));
  if (before?.state === 'read' && before.hash === hash) return before;
  return { state: 'read', value: await follower.read(files, path, part, encoding), hash };
}

/** Reads all that `followers` want. The app, the command line and offline MCP differ only in `filesAt`. */
export async function follow<S>(
  followers: readonly Follower<S>[],
  snapshot: S,
  filesAt: FilesAt,
  before: Seen = new Map(),
): Promise<Seen> {
  const seen = new Map<string, { stamp?: string; record: RecordChange }>();
  const all = wantedBy(followers, snapshot);
  for (const [key, [follower, wanted]] of all) {
    const { path: typed, ...how } = typeof wanted === 'string' ? { path: wanted } : wanted;
    const path = typed.replaceAll('\\', '/').replace(/^(\.\/)+|\/$/g, '');
    const last = before.get(key);
    const known = last?.record.value as Followed<unknown> | undefined;
    let [stamp, now]: [string?, Followed<unknown>?] = [];
    try {
      checkInsideProject(path);
      const found = (await filesAt(path, follower.inFolder))?.sort((a, b) => (a.name < b.name ? -1 : 1));
      stamp = JSON.stringify(found);
      if (!found) now = UNREAD;
      else now = known && stamp === last?.stamp ? known : await readAll(follower, found, { path, ...how }, known);
    } catch (error) {
      // It may be locked, so the next look tries again. Content that was refused is read again once it changes.
      if (!(error instanceof Refusal)) stamp = undefined;
      const { message } = error as Error;
      const why = message.includes(path) ? message : `${path}: ${message}`;
      now = known?.state === 'unreadable' && known.why === why ? known : { state: 'unreadable', why };
    }
    seen.set(key, { stamp, record: last && now === known ? last.record : putRecord(follower.kind, idOf(wanted), now) });
    const next = now.state === 'read' && follower.leadsTo?.(now.value, path, snapshot);
    for (const [further, entry] of next ? wantedBy(followers, next) : []) all.set(further, entry);
  }
  return seen;
}
