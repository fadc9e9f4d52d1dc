import * as z from 'zod/mini';
import { Refusal } from '../../refusal.ts';
import { isUnfilled, recordPath } from './project-layout.ts';
import { putRecord, RECORD_FORMAT, type RecordChange, type RecordKind, type StoredRecord } from './record.ts';
import type { Records } from './records.ts';

/** A reason why the records at hand may not be all that the project has. */
export interface RecordGap {
  readonly reason: 'loading' | 'empty' | 'unreadable';
  /** The record's file in the project. */
  readonly path?: string;
  /** What is wrong and what to do, for a person. */
  readonly message: string;
}

// A record itself, so that it is stored with those that it speaks of, outlasts a crash and reaches other tabs.
export const FOLDER_READ: RecordKind<boolean> = { name: 'folder-read', place: 'browser', schema: z.boolean() };

export const markFolderRead = (read: boolean): RecordChange => putRecord(FOLDER_READ, 'records', read);

/** Whether all the folder's records have been taken in; undefined where no folder has ever been looked at. */
export const isFolderRead = (records: Records): boolean | undefined => records.get(FOLDER_READ, 'records');

const LOADING: RecordGap = {
  reason: 'loading',
  message: "The folder's records are still loading. If this lasts, check that the folder is connected.",
};

function gapAt(record: StoredRecord): RecordGap {
  const path = recordPath(record);
  if (record.damaged === 'empty' || isUnfilled(record))
    return { reason: 'empty', path, message: `${path} is empty. Wait for it to sync, or restore or delete it.` };
  const message =
    record.format > RECORD_FORMAT
      ? `${path} was written by a newer Casewright. Update this one.`
      : `${path} cannot be read. Mend, restore or delete it.`;
  return { reason: 'unreadable', path, message };
}

/** Empty when the records are whole. Every shared file counts; those of `kinds` must also fit their schema. */
export const recordGaps = (records: Records, kinds: readonly RecordKind<unknown>[] = []): RecordGap[] => [
  ...(isFolderRead(records) === false ? [LOADING] : []),
  ...records.damaged(kinds).map(gapAt),
];

/** Why nothing can be signed, cleared or baselined now, if that is so. */
export function gapObstacle(records: Records, kinds: readonly RecordKind<unknown>[]): string | undefined {
  const [first, ...others] = recordGaps(records, kinds);
  const more = others.length > 0 ? ` (${others.length} more cannot be read.)` : '';
  const way = isFolderRead(records) === undefined ? ' With no folder, choose “Set aside unreadable records”.' : '';
  return first && `Nothing is signed, cleared or baselined until all records are read. ${first.message}${more}${way}`;
}

export function requireWholeRecords(records: Records, kinds: readonly RecordKind<unknown>[]): void {
  const obstacle = gapObstacle(records, kinds);
  if (obstacle) throw new Refusal(obstacle, 'records_incomplete');
}
