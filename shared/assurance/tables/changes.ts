import { hashText } from '../../hash.ts';
import { changedCells, cellsOf, type CellChange, type Table } from './table.ts';
import type { RowLink } from './links.ts';
import { memo } from '../../memo.ts';
import { namesIn } from './names.ts';

/** How a linked row stands now. `repeated`: several rows have its id. */
export interface RowChange {
  readonly change: 'changed' | 'missing' | 'repeated';
  readonly cells: readonly CellChange[];
}

const repeatedIds = memo((table: Table) => new Set(table.rows.flatMap(({ id, fault }) => (fault ? id : []))));

/** Naming a further element for a row says nothing new to those that it had. */
function onlyNamesMore({ before, after }: CellChange): boolean {
  const now = new Set(namesIn(after).map((name) => name.toLowerCase()));
  return namesIn(before).every((name) => now.has(name.toLowerCase()));
}

/** Nothing while the row is as the person who linked it saw it. */
export function changeOfRow(table: Table, link: RowLink): RowChange | undefined {
  const row = table.byKey.get(link.row);
  if (!row)
    return { change: repeatedIds(table).has(link.row) ? 'repeated' : 'missing', cells: changedCells(link.cells, []) };
  const naming = table.headings[table.elementsColumn ?? -1];
  const cells = changedCells(link.cells, cellsOf(table, row)).filter(
    (cell) => cell.heading !== naming || !onlyNamesMore(cell),
  );
  return cells.length > 0 ? { change: 'changed', cells } : undefined;
}

/** The same for the same changed cells, in whatever order the columns are. Clearances and sign-offs store it. */
export const stateOfChange = ({ cells }: RowChange): string =>
  hashText(JSON.stringify(cells.toSorted((a, b) => (a.heading < b.heading ? -1 : 1)))).slice(0, 12);
