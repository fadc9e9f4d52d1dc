import { childIds, parentIds } from '../gsn/node.ts';
import { gsnView } from '../gsn/view.ts';
import { pathFromRoot, reach } from '../gsn/walk.ts';
import type { SacmDocument } from '../sacm/document.ts';
import { byRank, type Id } from '../sacm/element.ts';
import { incremental, type Change } from '../sacm/incremental.ts';

function findLoopEntries(doc: SacmDocument): Id[] {
  const { nodes, roots } = gsnView(doc);
  const reached = new Set(reach(nodes, roots, childIds).map(({ id }) => id));
  const entries: Id[] = [];
  for (const { id } of nodes
    .values()
    .filter((node) => !reached.has(node.id))
    .sort(byRank)) {
    if (reached.has(id)) continue;
    const entry = pathFromRoot(nodes, id)[0]?.id ?? id;
    entries.push(entry);
    for (const node of reach(nodes, [entry], childIds)) reached.add(node.id);
  }
  return entries;
}

function updateLoopEntries(previous: Id[], { before, after }: Change): Id[] {
  const { nodes } = gsnView(after);
  const hangsFromRoot = (id: Id): boolean =>
    !nodes.has(id) || reach(nodes, [id], parentIds).some((node) => parentIds(node).length === 0);
  const changed = gsnView(before).nodes.changedKeys(nodes);
  return previous.length === 0 && changed.length < 100 && changed.every(hangsFromRoot)
    ? previous
    : findLoopEntries(after);
}

const loopEntries = incremental(findLoopEntries, updateLoopEntries);

/** Where a walk must start to meet every node: the roots, and a way into each loop that no root reaches. */
export const topsOf = (doc: SacmDocument): Id[] => [...gsnView(doc).roots, ...loopEntries(doc)];
