import { glossaryOf, termOf } from '../../model/gsn/glossary.ts';
import type { GsnNode } from '../../model/gsn/node.ts';
import { gsnView } from '../../model/gsn/view.ts';
import type { Catalog } from '../guidelines/schema.ts';
import type { SacmDocument } from '../../model/sacm/document.ts';
import { isRelationship, type Id, type SacmElement } from '../../model/sacm/element.ts';
import { incremental, type Change } from '../../model/sacm/incremental.ts';
import { affectedBy, usersOfChangedTerms } from './affected.ts';
import { detachedFaults } from './detached.ts';
import { findingList } from './finding-list.ts';
import type { Finding } from './finding.ts';
import { heldBy } from '../../model/gsn/field-values.ts';
import { guidelineFindings } from './guideline/bound.ts';
import { toFinding, type Fault } from './rules.ts';
import { abbreviationFaults, termContextFaults, termFaults } from './terms.ts';
import { translationFaults } from './translations.ts';
import { modularAdvisories } from './modular.ts';

/** The advisories that depend on a node's statement, which need not be the one that is stored. */
export function statementAdvisories(doc: SacmDocument, catalog: Catalog, node: GsnNode): Finding[] {
  const blank: Fault[] =
    node.statement.trim() || node.away
      ? []
      : [{ rule: 'EmptyStatement', elementId: node.id, message: 'It has no text yet.' }];
  return [
    ...guidelineFindings({ doc, nodes: gsnView(doc).nodes, node, text: node.statement }, catalog),
    ...[...blank, ...abbreviationFaults(doc, node)].map((fault) => toFinding(fault, catalog)),
  ];
}

function findAdvisories(doc: SacmDocument, catalog: Catalog, element: SacmElement): Finding[] {
  if (isRelationship(element)) return [];
  const node = gsnView(doc).nodes.get(element.id);
  const faults = [
    ...(element.type === 'Term' ? termFaults(doc, termOf(element)) : []),
    ...(node && element.refs.referencedArtifactElement ? termContextFaults(doc, node) : []),
    ...translationFaults(element),
  ];
  return [
    ...(node ? statementAdvisories(doc, catalog, node) : []),
    ...faults.map((fault) => toFinding(fault, catalog)),
  ];
}

/** Any edit can put a term in or out of use, so every term is looked at again. */
const affected = (change: Change): string[] => [
  ...affectedBy(change),
  ...usersOfChangedTerms(change),
  ...heldBy(
    change.after,
    [...change.ids].filter((id) => change.after.elements.get(id)?.type === 'Term'),
  ),
  ...glossaryOf(change.after).terms.map(({ id }) => id),
];

type Memo = Map<Id, readonly Finding[]>;

const newMemo = (): ((doc: SacmDocument) => Memo) =>
  incremental<Memo>(
    () => new Map(),
    (previous, change) => {
      const kept = new Map(previous);
      if (kept.size > 0) for (const id of affected(change)) kept.delete(id);
      return kept;
    },
  );

const memos = new WeakMap<Catalog, ReturnType<typeof newMemo>>();

/** One element's advisories, without checking the whole case. They are kept until an edit comes near it. */
export function advisoriesAt(doc: SacmDocument, catalog: Catalog, element: SacmElement): readonly Finding[] {
  const memoOf = memos.get(catalog) ?? newMemo();
  memos.set(catalog, memoOf);
  const memo = memoOf(doc);
  const findings = memo.get(element.id) ?? findAdvisories(doc, catalog, element);
  memo.set(element.id, findings);
  return findings;
}

const lists = new WeakMap<Catalog, ReturnType<typeof findingList<Finding>>>();

/** Every advisory of a case: detached branches first, then in the order of the file. */
export function advisoriesOf(doc: SacmDocument, catalog: Catalog): readonly Finding[] {
  const list =
    lists.get(catalog) ?? findingList((version, element) => findAdvisories(version, catalog, element), affected);
  lists.set(catalog, list);
  const detached = [...detachedFaults(doc), ...modularAdvisories(doc)].map((fault) => toFinding(fault, catalog));
  return detached.length > 0 ? detached.concat(list(doc)) : list(doc);
}
