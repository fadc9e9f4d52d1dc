import { commentMarks } from '../comments/marks.ts';
import { COMMENTS, THREADS } from '../comments/records.ts';
import { snapshotOf, type CaseSnapshot } from '../reader/snapshot.ts';
import { putRecord, type RecordChange } from '../records/record.ts';
import { Records } from '../records/records.ts';
import { documentFromElements } from '../sacm/document.ts';
import { EDITION_FILE, type Edition } from './edition.ts';

/** An edition as the views read it. */
export function editionSnapshot(edition: Edition): CaseSnapshot {
  const records = Records.of([
    ...edition.threads.map((thread) => putRecord(THREADS, thread.id, thread)),
    ...edition.comments.map((comment) => putRecord(COMMENTS, comment.id, comment)),
  ]);
  return withComments(
    { ...snapshotOf(documentFromElements(edition.elements), EDITION_FILE, records), marks: edition.marks },
    [],
  );
}

/** The snapshot with more threads and comments, and a mark for each open thread. */
export function withComments(snapshot: CaseSnapshot, added: readonly RecordChange[]): CaseSnapshot {
  const next = { ...snapshot, records: snapshot.records.with(added) };
  return {
    ...next,
    marks: [...(snapshot.marks ?? []).filter(({ kind }) => kind !== 'comment'), ...commentMarks(next)],
  };
}
