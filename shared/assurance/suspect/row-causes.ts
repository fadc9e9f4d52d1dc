import { hashText } from '../../hash.ts';
import type { CaseSnapshot } from '../../views/reader/snapshot.ts';
import { changeOfRow, stateOfChange } from '../tables/changes.ts';
import { linksByTable, rowLinksOn, type RowLink, type Tagged } from '../tables/links.ts';
import { memo } from '../../memo.ts';
import type { CellChange, Table } from '../tables/table.ts';
import { tablesOf } from '../tables/tables.ts';
import type { Cause, CauseFinder } from './cause.ts';

const HAPPENED = { changed: 'has changed', missing: 'is no longer there', repeated: 'now shares its id with another' };

const against = memo((table: Table, links: readonly Tagged<RowLink>[]): Cause[] =>
  links.flatMap(({ element, tag, value: link }) => {
    const found = link && changeOfRow(table, link);
    if (!link || !found) return [];
    return {
      element,
      kind: `row-${found.change}`,
      subject: tag,
      state: stateOfChange(found),
      message: `Its row ${link.row} of ${table.name} ${HAPPENED[found.change]}.`,
    };
  }),
);

const withoutTable = memo((links: readonly Tagged<RowLink>[]): Cause[] =>
  links.map(({ element, tag, text, value: link }) => ({
    element,
    kind: link ? 'table-missing' : 'row-unreadable',
    subject: tag,
    state: hashText(text).slice(0, 12),
    message: link
      ? `Its row ${link.row} is of ${link.name}, which is not among the project’s tables.`
      : 'One of its links to a row cannot be read.',
  })),
);

/** Nothing is known of the rows of a stale table, which is open by itself. */
export const changedRows: CauseFinder = ({ document: doc, records }) =>
  [...linksByTable(doc)].flatMap(([id, links]) => {
    const table = tablesOf(records).find((each) => each.id === id);
    if (!table) return withoutTable(links);
    return table.stale ? [] : against(table, links);
  });

/** What has changed in the row that a cause is about. It is not in the cause, which reaches readers and agents. */
export function cellsBehind({ document: doc, records }: CaseSnapshot, cause: Cause): readonly CellChange[] | undefined {
  const element = doc.elements.get(cause.element);
  const link = element && rowLinksOn(element).find(({ tag }) => tag === cause.subject)?.value;
  const table = tablesOf(records).find(({ id }) => id === link?.table);
  return table && link && changeOfRow(table, link)?.cells;
}
