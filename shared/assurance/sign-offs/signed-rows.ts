import { hashText } from '../../hash.ts';
import { memo } from '../../memo.ts';
import { labelFor } from '../../model/sacm/document.ts';
import type { Id } from '../../model/sacm/element.ts';
import type { CaseSnapshot } from '../../views/reader/snapshot.ts';
import { changeOfRow, stateOfChange } from '../tables/changes.ts';
import { allRowLinks, rowLinksOn, type RowLink, type Tagged } from '../tables/links.ts';
import type { Table } from '../tables/table.ts';
import { tablesOf } from '../tables/tables.ts';
import type { SignedRow } from './records.ts';
import { foundInScopes } from './scope.ts';

// A sign-off covers what each linked row in its scope said. Its link holds the cells as they were at linking, so the
// sign-off keeps only how the row stood against those.

const UNREAD = 'unread';

const stateAgainst = memo((table: Table, link: RowLink): string => {
  const found = changeOfRow(table, link);
  return found ? `${found.change} ${stateOfChange(found)}` : 'as linked';
});

function stateOf({ records }: CaseSnapshot, { value: link }: Tagged<RowLink>): string {
  const table = tablesOf(records).find(({ id }) => id === link?.table);
  return table && link && !table.stale ? stateAgainst(table, link) : UNREAD;
}

function linksOf({ accepted }: CaseSnapshot, id: Id): readonly Tagged<RowLink>[] {
  const element = accepted.elements.get(id);
  return element ? rowLinksOn(element) : [];
}

export function rowsToSign(snapshot: CaseSnapshot, covered: readonly { id: Id }[]): SignedRow[] {
  if (allRowLinks(snapshot.accepted).length === 0) return [];
  return foundInScopes(snapshot.accepted, covered, (id) => linksOf(snapshot, id)).map(([link, within]) => ({
    element: link.element,
    within: [...within],
    tag: link.tag,
    state: stateOf(snapshot, link),
  }));
}

/** Differs when what `rowsToSign` gives does. */
export const rowVersions = (snapshot: CaseSnapshot, covered: readonly { id: Id }[]): string[] =>
  rowsToSign(snapshot, covered).map(({ element, tag, state }) => hashText(`${element} ${tag} ${state}`));

/**
 * In sentences, which name no row, since they reach readers who are not given the tables. A link that is gone was a
 * field, whose change lapses the sign-off by itself.
 */
export const rowChanges =
  (snapshot: CaseSnapshot) =>
  (signed: SignedRow): string[] => {
    const link = linksOf(snapshot, signed.element).find(({ tag }) => tag === signed.tag);
    if (!link) return [];
    const state = stateOf(snapshot, link);
    if (state === signed.state) return [];
    const row = `A row linked to ${labelFor(snapshot.accepted, signed.element)}`;
    if (state === UNREAD) return [`${row} cannot be read now.`];
    return [signed.state === UNREAD ? `${row} could not be read at signing.` : `${row} has changed.`];
  };
