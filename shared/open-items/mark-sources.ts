import type { NodeMarks } from '../diagram/marks.ts';
import type { CaseSnapshot } from '../reader/snapshot.ts';

/** Each feature that puts badges beside nodes. */
export const MARK_SOURCES: readonly ((snapshot: CaseSnapshot) => NodeMarks)[] = [];
