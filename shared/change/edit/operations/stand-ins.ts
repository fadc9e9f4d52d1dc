import { LABEL_PREFIXES } from '../../../model/gsn/kind-words.ts';
import { anchorOf } from '../../../model/gsn/links.ts';
import { isContract, MODULE_MARKS, type ModuleMark } from '../../../model/gsn/modular.ts';
import type { GsnNode, NodeKind } from '../../../model/gsn/node.ts';
import { elementsOf, referrersOf } from '../../../model/sacm/document.ts';
import {
  isCounter,
  isRelationship,
  refsOf,
  type Fields,
  type Id,
  type Role,
  type SacmElement,
} from '../../../model/sacm/element.ts';
import { termMark } from '../../../model/gsn/term-contexts.ts';
import { TAG } from '../../../model/sacm/tags.ts';
import { Refusal } from '../../../refusal.ts';
import type { Batch } from '../batch.ts';

// Making an away element, and putting it in its original's place.

const DECLARATION = 'attr:assertionDeclaration';

/** The SACM class and marks of each kind that has an away form. */
const AWAY_FORMS: Partial<Record<NodeKind, [type: string, marks: Fields]>> = {
  goal: ['Claim', { [DECLARATION]: 'asCited' }],
  solution: ['ArtifactReference', { [TAG.role]: 'Solution' }],
  context: ['ArtifactReference', { [TAG.role]: 'Context' }],
  assumption: ['Claim', { [DECLARATION]: 'assumed' }],
  justification: ['Claim', { [DECLARATION]: 'axiomatic', [TAG.justificationRole]: 'Justification' }],
};

export const hasAwayForm = ({ kind }: Pick<GsnNode, 'kind'>): boolean => kind in AWAY_FORMS;

export function formOf({ kind, label }: Pick<GsnNode, 'kind' | 'label'>): [type: string, marks: Fields] {
  const form = AWAY_FORMS[kind];
  if (form) return form;
  throw new Refusal(`Only a goal, solution, context, assumption or justification can be cited. ${label} is none.`);
}

export const prefixOf = (kind: NodeKind) => LABEL_PREFIXES[kind as Exclude<NodeKind, 'unclear'>];

export function setMark(batch: Batch, id: Id, mark: ModuleMark, on: boolean): void {
  const [tag, attribute] = MODULE_MARKS[mark];
  if (on && batch.get(id).fields[attribute] === 'true') return;
  if (!on) batch.set(id, attribute, '');
  batch.set(id, tag, on ? 'true' : '');
}

/** An away element in `module`, not yet linked. */
export function createAway(batch: Batch, original: GsnNode, module: Id, more: Fields = {}): Id {
  const [, marks] = formOf(original);
  // A file may keep a context as a claim, and SACM has a citation be of its original's class.
  const { type } = batch.get(original.id);
  const fields = { 'attr:isCitation': 'true', ...marks, ...more };
  if (isContract(batch, module)) batch.link(module, 'participantPackage', original.module);
  return batch.create(prefixOf(original.kind), type, module, fields, {
    citedElement: [original.id],
  });
}

/** The same, of an element that is thereby made public. */
export function citePublicly(batch: Batch, original: GsnNode, module: Id, more?: Fields): Id {
  if (!original.away) setMark(batch, original.id, 'public', true);
  return createAway(batch, original, module, more);
}

/** The relationship stays, and with it its place, its challenges and its claim points. */
export function swapEnd(batch: Batch, user: SacmElement, role: Role, old: Id, now: Id): void {
  const ends = refsOf(batch.get(user.id), role);
  if (!ends.includes(old)) return;
  if (!ends.includes(now)) batch.apply({ op: 'link', id: user.id, role, target: now, index: ends.indexOf(old) });
  batch.unlink(user.id, role, old);
  const { text: mark } = termMark(batch, user.type, [now]);
  if (mark && !user.fields.text) batch.set(user.id, 'text', mark);
  const parent = batch.elements.get((isRelationship(user) ? anchorOf(batch, user) : user.id) ?? '');
  const order = parent?.fields[TAG.childOrder]?.split(' ');
  if (parent && order) batch.set(parent.id, TAG.childOrder, order.map((id) => (id === old ? now : id)).join(' '));
}

/** Puts an away element in the place of `original` wherever an element of `module` has it as support or context. */
export function standIn(batch: Batch, original: GsnNode, module: Id): void {
  if (!hasAwayForm(original))
    return void batch.warnings.push(
      `${original.label} has no away form, so it is linked from another module directly.`,
    );
  const uses = referrersOf(batch, original.id).filter((use) => {
    const { id, refs } = use;
    const parents = refs.subGoals ? [id] : (refs.reasoning ?? refs.target);
    return (
      (refs.source ?? refs.subGoals)?.includes(original.id) &&
      !isCounter(use) &&
      elementsOf(batch, parents).every(({ owner }) => owner === module)
    );
  });
  if (uses.length === 0) return;
  const away = citePublicly(batch, original, module);
  for (const use of uses) swapEnd(batch, use, use.refs.source ? 'source' : 'subGoals', original.id, away);
}
