import { usersOfChangedTerms } from '../checks/affected.ts';
import { termsIn } from '../../views/registers/term-use.ts';
import { heldBy, meaningOfValues } from '../../model/gsn/field-values.ts';
import { glossaryOf, termOf, type Glossary } from '../../model/gsn/glossary.ts';
import { childIds, KIND_NAMES, linkKindFor, parentIds, type GsnNode } from '../../model/gsn/node.ts';
import { gsnView } from '../../model/gsn/view.ts';
import { inheritedContext, reach } from '../../model/gsn/walk.ts';
import { hashText } from '../../hash.ts';
import { labelFor, type SacmDocument } from '../../model/sacm/document.ts';
import { allRefs, isRelationship, type Id } from '../../model/sacm/element.ts';
import { incremental, type Change } from '../../model/sacm/incremental.ts';
import { LayeredMap } from '../../model/sacm/layered-map.ts';
import { squash } from '../../model/citations/find.ts';
import { pinOf, pinTextOf } from '../../model/citations/pins.ts';
import type { Cover, SignedPart, Scope } from './records.ts';
import { valuePartsAt, valuePartsOfLink, valuePartsOfPackage, type ValuePart } from './value-parts.ts';
import { asWritten, nodeAsWritten } from '../../model/gsn/mentions.ts';
import { narratedPackages, packagesAround } from '../../model/gsn/introductions.ts';

/** A context, assumption or justification is approved with each element in its scope, and needs no sign-off of its own. */
export const needsSignOff = ({ kind }: GsnNode): boolean => linkKindFor(kind) === 'supportedBy';

const MARKS = ['undeveloped', 'uninstantiated', 'defeated'] as const;

/** `written` is its text before any renumbering, and is what is hashed. */
type WordingPart = SignedPart & { readonly written?: string };

/** What an element says. Its label, name, note and place among its siblings are not part of that. */
function wordingOf(doc: SacmDocument, node: GsnNode): WordingPart[] {
  const { id, label, statement } = node;
  const first = nodeAsWritten(doc, node);
  const marks = MARKS.filter((mark) => node[mark]).map((mark) => `, ${mark}`);
  const terms = termsIn(doc, statement).flatMap((use) => use.terms);
  return [
    {
      key: `statement ${id}`,
      name: `The statement of ${label}`,
      text: squash(statement),
      written: squash(first.statement),
    },
    { key: `symbol ${id}`, name: `The symbol of ${label}`, text: KIND_NAMES[node.kind] + marks.join('') },
    ...Object.entries(node.translations).map(([language, text]) => ({
      key: `translation ${id} ${language}`,
      name: `The translation of ${label} (${language})`,
      text: squash(text),
      written: squash(first.translations[language] ?? text),
    })),
    ...terms.map(({ id: term, value, definition }) => {
      const entry = doc.elements.get(term);
      const written = squash(entry ? termOf(asWritten(entry)).definition : definition);
      const key = `term ${squash(value).toLowerCase()} ${hashText(written).slice(0, 8)}`;
      return { key, name: `The definition of "${value}"`, text: squash(definition), written };
    }),
  ];
}

const wordings = new WeakMap<Glossary, WeakMap<GsnNode, SignedPart[]>>();

function partsAt(doc: SacmDocument, id: Id): SignedPart[] {
  const [node, element] = [gsnView(doc).nodes.get(id), doc.elements.get(id)];
  if (!node || !element) return [];
  const known = wordings.get(glossaryOf(doc)) ?? new WeakMap<GsnNode, SignedPart[]>();
  const wording = known.get(node) ?? wordingOf(doc, node);
  wordings.set(glossaryOf(doc), known.set(node, wording));
  const pin = pinOf(element);
  const text = pin ? `${pin.path} (SHA-256 ${pin.sha256})` : pinTextOf(element);
  return text === undefined
    ? wording
    : [...wording, { key: `pin ${id}`, name: `The evidence pin of ${node.label}`, text }];
}

const sorted = <P extends SignedPart>(parts: readonly P[]): P[] =>
  [...new Map(parts.map((part) => [part.key, part])).values()].sort((a, b) => (a.key < b.key ? -1 : 1));

const inheritedIds = (doc: SacmDocument, node: GsnNode): Id[] =>
  needsSignOff(node) ? inheritedContext(gsnView(doc).nodes, node.id).map((inherited) => inherited.node.id) : [];

/** An element's own words, its context, its children, and their terms and pins. Stored hashes rest on this as it is. */
function wordingInScope(doc: SacmDocument, id: Id): WordingPart[] {
  const node = gsnView(doc).nodes.get(id);
  if (!node) return [];
  const link = (role: string, child: Id, defeated: boolean): SignedPart[] => [
    {
      key: `${role} ${id} ${child}`,
      name: `The ${role} ${labelFor(doc, child)} of ${node.label}`,
      text: defeated ? 'Defeated link' : 'Link',
    },
    ...partsAt(doc, child),
  ];
  const context = (child: Id): SignedPart[] => [
    { key: `context ${child}`, name: `The context ${labelFor(doc, child)}`, text: 'In scope' },
    ...partsAt(doc, child),
  ];
  const parts = [
    ...partsAt(doc, id),
    ...node.inContextOf.flatMap(({ child }) => context(child)),
    ...inheritedIds(doc, node).flatMap(context),
    ...node.supportedBy.flatMap(({ child, defeated }) => link('support', child, defeated)),
    ...node.challengedBy.flatMap(({ challenger, defeated }) => link('challenge', challenger, defeated)),
  ];
  return sorted(parts);
}

/** An element, its children and the context that it inherits. */
export function elementsInScope(doc: SacmDocument, id: Id): Id[] {
  const node = gsnView(doc).nodes.get(id);
  return node ? [id, ...childIds(node), ...inheritedIds(doc, node)] : [];
}

/** What `find` gives for the elements in these scopes, each with the covered elements in whose scope it is. */
export function foundInScopes<T>(
  doc: SacmDocument,
  covered: readonly { id: Id }[],
  find: (id: Id) => readonly T[],
): [T, Set<Id>][] {
  const found = new Map<T, Set<Id>>();
  for (const { id } of covered)
    for (const each of elementsInScope(doc, id).flatMap(find))
      found.set(each, (found.get(each) ?? new Set<Id>()).add(id));
  return [...found];
}

/** The other fields of those same elements and of the links to them, and the narratives of its case and module. */
function valuesInScope(doc: SacmDocument, id: Id): ValuePart[] {
  const node = gsnView(doc).nodes.get(id);
  if (!node) return [];
  return sorted([
    ...packagesAround(doc, node).flatMap((each) => valuePartsOfPackage(doc, each)),
    ...elementsInScope(doc, id).flatMap((each) => valuePartsAt(doc, each)),
    ...[...node.inContextOf, ...node.supportedBy].flatMap((link) =>
      valuePartsOfLink(doc, id, link.child, link.relationship),
    ),
    ...node.challengedBy.flatMap((link) => valuePartsOfLink(doc, id, link.challenger, link.relationship)),
  ]);
}

/** All that approving one element vouches for. */
export const scopeOf = (doc: SacmDocument, id: Id): SignedPart[] => [
  ...wordingInScope(doc, id).map(({ written: _written, ...part }) => part),
  ...valuesInScope(doc, id).map(({ value: _value, ...part }) => part),
];

export function coveredBy(doc: SacmDocument, id: Id, scope: Scope): GsnNode[] {
  const reached = reach(gsnView(doc).nodes, [id], (node) => (scope === 'branch' ? childIds(node) : []));
  return reached.filter((node) => node.id === id || needsSignOff(node));
}

const inheritance = (node?: GsnNode): string =>
  node ? `${parentIds(node)} ${node.inContextOf.map(({ child }) => child)}` : '';

/** Every element whose scope an edit may have changed. */
function touchedBy(change: Change): Set<Id> {
  const { before, after } = change;
  const [then, now] = [gsnView(before).nodes, gsnView(after).nodes];
  if (narratedPackages(before) !== narratedPackages(after))
    return new Set([...then.values(), ...now.values()].map(({ id }) => id));
  const revalued = [...heldBy(after, change.ids)].flatMap((id) => {
    const element = after.elements.get(id);
    if (!element || meaningOfValues(before, id) === meaningOfValues(after, id)) return [];
    return isRelationship(element) ? allRefs(element) : id;
  });
  const changed = [...new Set([...change.ids, ...revalued, ...then.changedKeys(now), ...usersOfChangedTerms(change)])];
  const versions = changed.flatMap((id) => [then.get(id) ?? [], now.get(id) ?? []].flat());
  const handingDown = [
    ...changed.filter((id) => inheritance(then.get(id)) !== inheritance(now.get(id))),
    ...versions.flatMap(({ parents }) => parents.flatMap(({ kind, parent }) => (kind === 'inContextOf' ? parent : []))),
  ];
  const heirs = reach(now, handingDown, childIds).map(({ id }) => id);
  return new Set([...versions.flatMap((node) => [node.id, ...parentIds(node)]), ...heirs]);
}

/** A cell for each element, filled when first asked. An edit replaces the cells of the scopes that it touches. */
const cellsOf = incremental(
  (doc) =>
    new LayeredMap<{ hash?: string; values?: string }>(
      new Map(
        gsnView(doc)
          .nodes.values()
          .map(({ id }) => [id, {}]),
      ),
    ),
  (previous, change) => {
    const { nodes } = gsnView(change.after);
    return previous.with(new Map([...touchedBy(change)].map((id) => [id, nodes.has(id) ? {} : undefined])));
  },
);

/** Nothing for an element that is not there. */
export function scopeHash(doc: SacmDocument, id: Id): string | undefined {
  const cell = cellsOf(doc).get(id);
  return (
    cell &&
    (cell.hash ??= hashText(
      JSON.stringify(wordingInScope(doc, id).map(({ key, text, written = text }) => [key, written])),
    ))
  );
}

export function valuesHash(doc: SacmDocument, id: Id): string | undefined {
  const cell = cellsOf(doc).get(id);
  return (
    cell &&
    (cell.values ??= hashText(JSON.stringify(valuesInScope(doc, id).map(({ key, value }) => [key, value]))).slice(
      0,
      24,
    ))
  );
}

/** Differs exactly when something that a sign-off given now would cover does. */
export const scopeVersion = (doc: SacmDocument, id: Id): string => `${scopeHash(doc, id)} ${valuesHash(doc, id)}`;

/** Whether all that was approved of one element is as it was. */
export const holds = (doc: SacmDocument, { element, hash, values }: Cover): boolean =>
  hash === scopeHash(doc, element) && (values === undefined || values === valuesHash(doc, element));

export const scopesTouched = (before: SacmDocument, after: SacmDocument): Id[] =>
  cellsOf(before).changedKeys(cellsOf(after));
