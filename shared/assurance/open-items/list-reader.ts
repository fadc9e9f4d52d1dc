import { isOverdue } from '../../model/gsn/due.ts';
import type { ReasonCounts } from '../../model/gsn/reasons.ts';
import { gsnView } from '../../model/gsn/view.ts';
import { labelFor } from '../../model/sacm/document.ts';
import { wholeOf, type CaseSnapshot } from '../../views/reader/snapshot.ts';
import { PAGE_SIZE, pageOf, type Page } from '../../views/registers/page.ts';
import type { Finding } from '../checks/finding.ts';
import { threadOf, type Thread } from '../comments/threads.ts';
import { findingView, type FindingView } from '../review/reader.ts';
import { originOf } from '../suspect/cause.ts';
import { withAssignments, type Assignment } from './assignments.ts';
import { shelvesOf, type Entry, type EntryKind, type Shelf } from './entries.ts';
import { openItems } from './open-items.ts';

/** One check's findings are listed from whichever shelf they are on. */
export type ListFilter = { readonly shelf: Shelf; readonly kind?: EntryKind } | { readonly rule: string };

export interface ListRow extends Pick<Entry, 'key' | 'kind' | 'elementId' | 'why' | 'count'>, Assignment {
  readonly label: string;
  readonly shelf: Shelf;
  readonly place: 'node' | 'term' | 'other';
  readonly overdue?: boolean;
  readonly check?: Pick<Finding, 'fix' | 'guidelineId'>;
  readonly finding?: FindingView;
  readonly thread?: Thread;
  /** The id of the change that made it suspect. */
  readonly origin?: string;
}

export interface ListPage extends Page<ListRow> {
  readonly shelves: Record<Shelf, number>;
  /** What the chosen shelf holds. */
  readonly kinds: [EntryKind, number][];
}

const sizeOf = (entries: readonly Entry[]): number => entries.reduce((sum, { count = 1 }) => sum + count, 0);

function filtered(snapshot: CaseSnapshot, filter: ListFilter): [Entry, Shelf][] {
  const { shelves } = shelvesOf(snapshot);
  const from = (shelf: Shelf, passes: (entry: Entry) => boolean): [Entry, Shelf][] =>
    shelves[shelf].filter(passes).map((entry) => [entry, shelf]);
  return 'rule' in filter
    ? (['open', 'advice'] as const).flatMap((shelf) => from(shelf, ({ check }) => check?.rule === filter.rule))
    : from(filter.shelf, ({ kind }) => kind === (filter.kind ?? kind));
}

function rowOf(snapshot: CaseSnapshot, [entry, shelf]: [Entry, Shelf]): ListRow {
  const { document: doc } = snapshot;
  const { check, finding, thread: record, cause, ...said } = entry;
  const thread = record && threadOf(snapshot, record);
  const id = thread?.anchor ?? entry.elementId;
  return {
    ...said,
    shelf,
    label: thread?.elementLabel ?? entry.label ?? labelFor(wholeOf(snapshot).document, id),
    place: gsnView(doc).nodes.has(id) ? 'node' : doc.elements.get(id)?.type === 'Term' ? 'term' : 'other',
    check: check && { fix: check.fix, guidelineId: check.guidelineId },
    finding: finding && findingView(wholeOf(snapshot), finding),
    thread,
    origin: cause && originOf(cause),
  };
}

/** The dock's one list. */
export const itemListReader = {
  counts: (snapshot: CaseSnapshot): ReasonCounts => openItems(snapshot).counts,

  page(snapshot: CaseSnapshot, filter: ListFilter, start: number, today: string): ListPage {
    const { shelves: all, adviceCount } = shelvesOf(snapshot);
    const kinds = new Map<EntryKind, number>();
    for (const { kind, count = 1 } of 'shelf' in filter ? all[filter.shelf] : [])
      kinds.set(kind, (kinds.get(kind) ?? 0) + count);
    const page = pageOf(filtered(snapshot, filter), start, (found) => rowOf(snapshot, found));
    const rows = withAssignments(snapshot.document, page.rows).map(({ owner, due, ...row }) =>
      row.shelf === 'open' ? { ...row, owner, due, overdue: isOverdue(due, today) } : row,
    );
    const shelves = {
      open: sizeOf(all.open),
      advice: adviceCount,
      comments: all.comments.length,
      closed: all.closed.length,
    };
    return { ...page, rows, shelves, kinds: [...kinds] };
  },

  /** The row after or before `from`, going round at the ends. If `from` has been mended, its position counts. */
  step(
    snapshot: CaseSnapshot,
    filter: ListFilter,
    from: { key: string; position: number } | undefined,
    direction: 1 | -1,
  ): { row: ListRow; position: number; start: number } | null {
    const entries = filtered(snapshot, filter);
    const found = entries.findIndex(([{ key }]) => key === from?.key);
    const wanted = found >= 0 ? found + direction : (from?.position ?? 0) + Math.min(direction, 0);
    const position = (wanted + entries.length) % entries.length;
    const entry = entries[position];
    return entry ? { row: rowOf(snapshot, entry), position, start: position - (position % PAGE_SIZE) } : null;
  },
};
