import type { CaseState } from '../../change/draft/state.ts';
import { subjectOf, type Step } from '../../change/edit/step.ts';
import { deriveNode } from '../../model/gsn/derive.ts';
import { anchorOf } from '../../model/gsn/links.ts';
import { KIND_NAMES } from '../../model/gsn/node.ts';
import { gsnView } from '../../model/gsn/view.ts';
import { referrersOf, type Model } from '../../model/sacm/document.ts';
import {
  changedFields,
  changedRoles,
  isRelationship,
  labelOf,
  refsOf,
  type Field,
  type Id,
  type SacmElement,
} from '../../model/sacm/element.ts';
import { TAG, TRANSLATION_REVIEW, VISIBLE_TERM_CONTEXT } from '../../model/sacm/tags.ts';
import { arrowChanges, LINK_ROLES, type Arrow } from './links.ts';
import { fieldTitle, fieldValue, nameOf, namesOf } from './wording.ts';

export type ChangeKind = 'added' | 'changed' | 'removed';

export interface FieldChange {
  readonly title: string;
  readonly before: string;
  readonly after: string;
}

/** One thing that operations do, in a person's words. */
export interface ChangeLine {
  readonly change: ChangeKind;
  readonly part: 'element' | 'link' | 'glossary';
  /** "Goal", "Term", "Link". */
  readonly kind: string;
  /** "G7", a term's words, "G7 supports S2". */
  readonly name: string;
  /** The element whose changes can be accepted apart from the group. */
  readonly element: Id;
  /** Where to look: a node or a glossary entry. Absent where no view shows it. */
  readonly place?: { readonly node: Id } | { readonly term: string };
  /** Set for a link that is added or removed. */
  readonly arrow?: Arrow['type'];
  /** The statement or definition first. */
  readonly fields: readonly FieldChange[];
}

type Staged = readonly { readonly steps: readonly Step[] }[];

/** Two versions and the steps between them. A `CaseState` is one. */
type Versions = Pick<CaseState, 'accepted' | 'working'> & { readonly draft: { readonly staged: Staged } };

const models = new WeakMap<Versions, Model>();

/** Finds any element that the draft names, also one that is removed or belongs to a group that needs attention. */
function everythingIn(state: Versions): Model {
  const cached = models.get(state);
  if (cached) return cached;
  const { working, accepted, draft } = state;
  const mentioned = new Map<Id, SacmElement>();
  for (const { steps } of draft.staged)
    for (const step of steps) if ('element' in step) mentioned.set(step.element.id, step.element);
  const model: Model = {
    elements: { get: (id) => working.elements.get(id) ?? accepted.elements.get(id) ?? mentioned.get(id) },
    referrers: { get: (id) => working.referrers.get(id) ?? accepted.referrers.get(id) },
    labelled: working.labelled,
  };
  models.set(state, model);
  return model;
}

function applied(element: SacmElement, step: Step, backwards = false): SacmElement {
  if ('element' in step) return element;
  if (step.op === 'set')
    return {
      ...element,
      fields: { ...element.fields, [step.field]: (backwards ? step.before : step.after) || undefined },
    };
  const others = refsOf(element, step.role).filter((id) => id !== step.target);
  const ids = (step.op === 'link') === backwards ? others : [...others, step.target];
  return { ...element, refs: { ...element.refs, [step.role]: ids } };
}

/** An element just before and just after its steps. What other groups do to it is alike on both sides. */
function versionsOf(known: Model, id: Id, steps: readonly Step[]): { then?: SacmElement; now?: SacmElement } {
  const [first, last] = [steps[0], steps.at(-1)];
  const [created, deleted] = [first?.op === 'create' && first.element, last?.op === 'delete' && last.element];
  const blank = { id, type: 'Element', owner: null, rank: 0, fields: {}, refs: {} };
  const base = created || deleted || (known.elements.get(id) ?? blank);
  return {
    then: created ? undefined : steps.reduceRight((element, step) => applied(element, step, true), base),
    now: deleted ? undefined : steps.reduce((element, step) => applied(element, step), base),
  };
}

const placeInList = (field: string): number => (field === 'text' ? 0 : field.startsWith('text:') ? 1 : 2);

function fieldChanges(known: Model, element: SacmElement, then?: SacmElement, now?: SacmElement): FieldChange[] {
  const empty: SacmElement = { ...element, fields: {}, refs: {} };
  const [before, after] = [then ?? empty, now ?? empty];
  const isWhole = !then || !now;
  const { fields } = element;
  // The line's own name and kind say these.
  const isImplied = (field: Field): boolean =>
    isWhole &&
    (field === TAG.label ||
      field === 'attr:value' ||
      field === 'lang' ||
      fields[field] === VISIBLE_TERM_CONTEXT ||
      (field === 'name' && (fields.name === nameOf(known, element.id) || /^Artifact$|Resource/.test(element.type))) ||
      (field === 'attr:assertionDeclaration' && !/needsSupport|defeated/.test(fields[field] ?? '')));
  const isAiMark = (field: Field): boolean => field.startsWith(TRANSLATION_REVIEW) && after.fields[field] === 'ai';
  // An import counts again in each version of a file, which says nothing of the element.
  const isRecounted = (field: Field): boolean =>
    field === TAG.label && [before, after].every((side) => side.fields[TAG.countedLabel] === labelOf(side));
  const values = changedFields(before, after)
    .filter((field) => !isImplied(field) && !isAiMark(field) && !isRecounted(field))
    .sort((a, b) => placeInList(a) - placeInList(b))
    .map((field) => ({
      title: fieldTitle(element, field),
      before: fieldValue(known, element, field, field === TAG.label ? labelOf(before) : (before.fields[field] ?? '')),
      after: fieldValue(known, element, field, field === TAG.label ? labelOf(after) : (after.fields[field] ?? '')),
    }));
  const references = changedRoles(before, after)
    .filter((role) => !LINK_ROLES.includes(role))
    .map((role) => ({
      title: fieldTitle(element, role),
      before: namesOf(known, refsOf(before, role)),
      after: namesOf(known, refsOf(after, role)),
    }));
  return [...values, ...references].flatMap(({ title, ...sides }) => (title ? [{ title, ...sides }] : []));
}

function placeOf({ working, accepted }: Versions, id: Id | undefined): ChangeLine['place'] {
  if (id === undefined) return undefined;
  if (gsnView(working).nodes.has(id) || gsnView(accepted).nodes.has(id)) return { node: id };
  const { type, fields } = working.elements.get(id) ?? accepted.elements.get(id) ?? {};
  return type === 'Term' || type === 'Category' ? { term: fields?.['attr:value'] ?? '' } : undefined;
}

const SHAPING: readonly Field[] = [TAG.role, 'attr:assertionDeclaration'];

function elementLine(state: Versions, id: Id, steps: readonly Step[]): ChangeLine[] {
  const known = everythingIn(state);
  const { then, now } = versionsOf(known, id, steps);
  const element = now ?? then;
  if (!element) return [];
  const { type } = element;
  const change = !then ? 'added' : now ? 'changed' : 'removed';
  const fields = fieldChanges(known, element, then, now);
  const [was, is] = [state.accepted, state.working].map((doc) => gsnView(doc).nodes.get(id)?.kind);
  const reshapes = (step: Step): boolean => step.op === 'create' || (step.op === 'set' && SHAPING.includes(step.field));
  if (then && now && was && is && was !== is && steps.some(reshapes))
    fields.unshift({ title: 'Kind', before: KIND_NAMES[was], after: KIND_NAMES[is] });
  // An element changes its module by being made again under its id.
  const [from, to] = steps
    .flatMap((step) => ('element' in step ? (step.element.owner ?? []) : []))
    .filter((_, index, all) => index === 0 || index === all.length - 1);
  if (then && now && was && from && to && from !== to)
    fields.unshift({ title: 'Module', before: nameOf(known, from), after: nameOf(known, to) });
  const isContainer = type === 'TerminologyPackage' || type === 'ArtifactPackage';
  if (fields.length === 0 && (change === 'changed' || isContainer || isRelationship(element))) return [];

  const line = { change, element: id, name: nameOf(known, id), fields, place: placeOf(state, id) } as const;
  if (isRelationship(element))
    return [
      { ...line, change: 'changed', part: 'link', kind: 'Link', place: placeOf(state, anchorOf(known, element)) },
    ];
  if (type === 'Term' || type === 'Category') return [{ ...line, part: 'glossary', kind: type }];
  const [user] = type === 'Artifact' || type === 'Resource' ? referrersOf(known, id) : [];
  if (user)
    return [
      { ...line, part: 'element', kind: 'Evidence of', name: nameOf(known, user.id), place: placeOf(state, user.id) },
    ];
  const node = gsnView(state.working).nodes.get(id) ?? gsnView(state.accepted).nodes.get(id) ?? deriveNode(known, id);
  return [
    {
      ...line,
      part: 'element',
      kind: node
        ? KIND_NAMES[node.kind]
        : type
            .replace(/^AssuranceCasePackage$/, 'Case')
            .replace(/^ArgumentPackage$/, 'Module')
            .replace(/^ArgumentPackageBinding/, 'Contract')
            .replace(/^ArgumentPackage/, ''),
    },
  ];
}

const VERBS = { support: 'supports', context: 'is context for', challenge: 'challenges' };

/** What operations add, change and remove in the end. It is read from their steps, so side effects are in it. */
export function linesOf(state: Versions, staged: Staged): ChangeLine[] {
  const known = everythingIn(state);
  const steps = staged.flatMap((operation) => operation.steps);
  const byElement = new Map<Id, Step[]>();
  for (const step of steps) byElement.set(subjectOf(step), [...(byElement.get(subjectOf(step)) ?? []), step]);
  const links = arrowChanges(state, known, steps).map(({ change, type, parent, child }): ChangeLine => ({
    change,
    part: 'link',
    kind: 'Link',
    name: `${nameOf(known, child)} ${VERBS[type]} ${nameOf(known, parent)}`,
    element: child,
    arrow: type,
    place: placeOf(state, child),
    fields: [],
  }));
  return [...[...byElement].flatMap(([id, own]) => elementLine(state, id, own)), ...links];
}
