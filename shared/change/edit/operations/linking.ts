import { inferencesOf, isNode, isSupport } from '../../../model/gsn/links.ts';
import {
  takesChild,
  linkKindFor,
  parentIds,
  type GsnLink,
  type GsnNode,
  type LinkKind,
} from '../../../model/gsn/node.ts';
import { allSupported } from '../../../model/gsn/cycles.ts';
import { Refusal } from '../../../refusal.ts';
import { elementsOf, labelFor, referrersOf } from '../../../model/sacm/document.ts';
import { refsOf, type Id } from '../../../model/sacm/element.ts';
import { termMark } from '../../../model/gsn/term-contexts.ts';
import { TAG } from '../../../model/sacm/tags.ts';
import type { Batch, Handler } from '../batch.ts';
import { moveToModule } from './modules.ts';
import { dropEnd, keepingOrder, removeElement } from './removal.ts';
import { isContract, modularObjection } from '../../../model/gsn/modular.ts';
import { standIn } from './stand-ins.ts';

const RULES: Record<LinkKind, string> = {
  supportedBy: 'A goal is supported by goals, strategies and solutions; a strategy by goals.',
  inContextOf: 'Only a goal or strategy takes a context, assumption or justification.',
};

const describe = ({ kind, label }: GsnNode): string => `${kind === 'unclear' ? 'the element' : kind} ${label}`;

/** A parent as a run of moves needs it. Gaining children changes none of that, and reading it costs as much as it has. */
interface Destination {
  readonly node: GsnNode;
  supported?: ReadonlySet<Id>;
  /** How many steps the batch had after the last move to it. */
  steps?: number;
}

const destinations = new WeakMap<Batch, Destination>();

function supportedBy(batch: Batch, parent: GsnNode): ReadonlySet<Id> {
  const known = destinations.get(batch);
  return known?.node === parent ? (known.supported ??= allSupported(batch, parent.id)) : allSupported(batch, parent.id);
}

/** Refuses a link that GSN does not allow. */
function checkLink(batch: Batch, kind: LinkKind, parent: GsnNode, child: GsnNode): void {
  // Linking an artifact reference of no clear role gives it one.
  const settles =
    child.kind === 'unclear' && child.parents.length === 0 && batch.get(child.id).type === 'ArtifactReference';
  const childKind = settles ? (kind === 'supportedBy' ? 'solution' : 'context') : child.kind;
  if (!takesChild(kind, parent, childKind)) {
    const verb = kind === 'supportedBy' ? 'support' : 'be context for';
    throw new Refusal(
      `GSN does not let ${describe(child)} ${verb} ${describe(parent)}. ${RULES[kind]}`,
      'illegal_link',
    );
  }
  if (child.parents.some((link) => link.parent === parent.id && link.kind === kind))
    throw new Refusal(`${child.label} is already linked to ${parent.label}.`, 'illegal_link');
  const objection = modularObjection(batch, kind, parent, child);
  if (objection) throw new Refusal(objection, 'illegal_link');
  if (kind === 'inContextOf') return;
  if (child.challenges.some(({ anchor }) => anchor === parent.id))
    throw new Refusal(`${child.label} is a challenge to ${parent.label}, so it cannot support it too.`, 'illegal_link');
  if (parent.away && !isContract(batch, parent.module))
    throw new Refusal(`${parent.label} is an away goal. Develop it in its own module.`, 'illegal_link');
  const canClose = child.supportedBy.length > 0 || child.away || child.contracts || child.id === parent.id;
  if (canClose && supportedBy(batch, parent).has(child.id))
    throw new Refusal(
      `${parent.label} supports ${child.label}, so this would make the argument circular.`,
      'illegal_link',
    );
}

const relate = (batch: Batch, type: string, parent: Id, source: readonly Id[], strategy?: Id): Id =>
  batch.create('R', type, batch.get(parent).owner as Id, termMark(batch, type, source), {
    reasoning: strategy ? [strategy] : [],
    source,
    target: [parent],
  });

function addSubGoal(batch: Batch, strategy: GsnNode, child: Id): void {
  const inferences = inferencesOf(batch, strategy.id).filter(({ type }) => type === 'AssertedInference');
  const [first] = inferences;
  if (first) {
    const placeholders = elementsOf(batch, first.refs.source).filter(
      (e) => e.fields[TAG.placeholder] && !isNode(batch, e.id),
    );
    for (const inference of inferences)
      if (inference === first || refsOf(inference, 'target').join() !== refsOf(first, 'target').join())
        batch.link(inference.id, 'source', child);
    for (const placeholder of placeholders) removeElement(batch, placeholder);
  } else if (strategy.parents.length > 0) {
    const parents = strategy.parents.map((link) => link.parent);
    keepingOrder(batch, parents, () => {
      for (const parent of parents) relate(batch, 'AssertedInference', parent, [child], strategy.id);
      batch.setRefs(strategy.id, 'strategyTarget', []);
    });
  } else batch.link(strategy.id, 'subGoals', child);
}

function attachStrategy(batch: Batch, parent: Id, strategy: GsnNode): void {
  const children = strategy.supportedBy.map((link) => link.child);
  if (children.length === 0) {
    if (strategy.parents.length > 0)
      throw new Refusal(
        `Give ${strategy.label} a sub-goal before linking it to a second goal: until then SACM has no link for it.`,
      );
    return batch.link(strategy.id, 'strategyTarget', parent);
  }
  const aimedAtIt = referrersOf(batch, strategy.id).filter(
    (r) => r.type === 'AssertedInference' && isSupport(r) && refsOf(r, 'target').includes(strategy.id),
  );
  const goals = children.filter((child) => batch.get(child).type === 'Claim');
  for (const relationship of aimedAtIt)
    for (const goal of goals)
      if (batch.elements.get(relationship.id)?.refs.source?.includes(goal))
        dropEnd(batch, relationship.id, 'source', goal);
  if (goals.length === 0) return batch.link(strategy.id, 'strategyTarget', parent);
  relate(batch, 'AssertedInference', parent, goals, strategy.id);
  for (const goal of goals) batch.unlink(strategy.id, 'subGoals', goal);
  batch.setRefs(strategy.id, 'strategyTarget', []);
}

export function addLink(batch: Batch, kind: LinkKind, parent: GsnNode, child: GsnNode): void {
  checkLink(batch, kind, parent, child);
  if (batch.get(child.id).fields[TAG.role] === 'Unclear') batch.set(child.id, TAG.role, '');
  if (kind === 'inContextOf') relate(batch, 'AssertedContext', parent.id, [child.id]);
  else if (child.kind === 'strategy') attachStrategy(batch, parent.id, child);
  else if (parent.kind === 'strategy' && child.kind === 'goal') addSubGoal(batch, parent, child.id);
  else relate(batch, child.kind === 'goal' ? 'AssertedInference' : 'AssertedEvidence', parent.id, [child.id]);
}

function findLink(batch: Batch, parent: Id, child: Id, kind?: LinkKind): GsnLink | undefined {
  return batch.nodes.get(child)?.parents.find((link) => link.parent === parent && (kind ?? link.kind) === link.kind);
}

function requireLink(batch: Batch, parent: Id, child: Id, kind?: LinkKind): GsnLink {
  const link = findLink(batch, parent, child, kind);
  if (link) return link;
  const how = kind === 'inContextOf' ? 'as context' : kind ? 'as support' : 'at all';
  throw new Refusal(`${labelFor(batch, child)} is not linked under ${labelFor(batch, parent)} ${how}.`, 'no_such_link');
}

function cutLink(batch: Batch, { parent, child, relationship: id }: GsnLink): void {
  if (id === undefined) {
    batch.unlink(child, 'strategyTarget', parent);
    return batch.unlink(parent, 'subGoals', child);
  }
  const relationship = batch.get(id);
  const [sources, targets] = [refsOf(relationship, 'source'), refsOf(relationship, 'target')];
  if (!sources.includes(child)) return dropEnd(batch, id, 'target', parent);
  // One relationship from several children to several parents: the other parents keep this child by a link of their own.
  const others = targets.includes(parent) ? targets.filter((target) => target !== parent) : [];
  if (others.length > 0 && sources.length === 1) return dropEnd(batch, id, 'target', parent);
  for (const other of others) if (batch.elements.get(other)) relate(batch, relationship.type, other, [child]);
  dropEnd(batch, id, 'source', child);
}

/** Removes a link, however many relationships the file states it by. */
function removeLink(batch: Batch, { parent, child, kind }: GsnLink): void {
  for (let link; (link = findLink(batch, parent, child, kind));) cutLink(batch, link);
}

const adding =
  (kind: LinkKind): Handler =>
  (batch, { source, target }) =>
    addLink(batch, kind, batch.node(target), batch.node(source));

const removing =
  (kind: LinkKind): Handler =>
  (batch, { source, target }) =>
    removeLink(batch, requireLink(batch, batch.element(target).id, batch.element(source).id, kind));

/** Whether the link is all that its relationship says, so that the relationship can move with its challenges. */
function movesWhole(batch: Batch, link: GsnLink, child: GsnNode, parent: GsnNode): boolean {
  const relationship = batch.elements.get(link.relationship ?? '');
  if (
    !relationship ||
    refsOf(relationship, 'target').join(' ') !== link.parent ||
    link.kind !== linkKindFor(child.kind)
  )
    return false;
  if (child.kind === 'strategy') return refsOf(relationship, 'reasoning').includes(child.id);
  const alone = refsOf(relationship, 'source').length === 1 && !relationship.refs.reasoning;
  return alone && (link.kind === 'inContextOf' || parent.kind === 'goal');
}

function headModule(batch: Batch, goal: GsnNode, module: Id): void {
  if (goal.kind !== 'goal' || goal.away)
    throw new Refusal(`Only a goal can head a module. Put ${goal.label} under one of the module's goals instead.`);
  if (parentIds(goal).length > 1)
    throw new Refusal(`${goal.label} hangs from several elements. Unlink it from all but one first.`);
  for (const link of goal.parents) removeLink(batch, link);
  if (goal.module !== module) moveToModule(batch, goal.id, module);
}

/** A branch goes into the module of its new parent, unless it is also used elsewhere: then it is cited there. */
const MoveUnder: Handler = (batch, { source, target, element }) => {
  const [child, named] = [batch.node(source), batch.element(target)];
  if (named.type.startsWith('ArgumentPackage')) return headModule(batch, child, named.id);
  const last = destinations.get(batch);
  const destination: Destination =
    last?.node.id === named.id && last.steps === batch.steps.length ? last : { node: batch.node(target) };
  destinations.set(batch, destination);
  const parent = destination.node;
  if (!element && child.parents.length > 1) {
    const parents = child.parents.map((link) => labelFor(batch, link.parent)).join(', ');
    throw new Refusal(`${child.label} hangs from ${parents}. Name the one to leave in \`element\`.`);
  }
  const old = element ? requireLink(batch, batch.element(element).id, child.id) : child.parents[0];
  const kind = linkKindFor(child.kind);
  checkLink(batch, kind, parent, child);
  const whole = old && movesWhole(batch, old, child, parent);
  if (whole) batch.setRefs(old.relationship as Id, 'target', [parent.id]);
  if (old) removeLink(batch, old);
  if (!whole) addLink(batch, kind, parent, batch.node(source));
  destination.steps = batch.steps.length;
  const crosses = parent.module !== child.module && parent.module !== batch.elements.get(old?.parent ?? '')?.owner;
  if (!crosses) return;
  if (parentIds(batch.node(source)).length === 1) moveToModule(batch, child.id, parent.module);
  else standIn(batch, child, parent.module);
  destination.steps = batch.steps.length;
};

const ReorderChild: Handler = (batch, { source, target, new_value }) => {
  const parent = batch.node(target);
  const { kind, child } = requireLink(batch, parent.id, batch.element(source).id);
  const siblings = parent[kind].map((link) => link.child);
  const place = Number(new_value) - 1;
  if (siblings[place] === undefined) throw new Refusal(`\`new_value\` must be a place from 1 to ${siblings.length}.`);
  if (siblings[place] === child) return;
  const others = parent[kind === 'supportedBy' ? 'inContextOf' : 'supportedBy'].map((link) => link.child);
  const order = siblings.filter((id) => id !== child).toSpliced(place, 0, child);
  batch.set(parent.id, TAG.childOrder, [...order, ...others].join(' '));
};

const MoveStrategyToReasoning: Handler = (batch, { element }) => {
  const { id, kind, label, parents } = batch.node(element);
  if (kind !== 'strategy') throw new Refusal(`${label} is not a strategy.`);
  for (const link of parents) removeLink(batch, link);
  for (const link of parents) attachStrategy(batch, link.parent, batch.node({ id }));
};

export const LINKING = {
  AddSupportedBy: adding('supportedBy'),
  AddInContextOf: adding('inContextOf'),
  RemoveSupportedBy: removing('supportedBy'),
  RemoveInContextOf: removing('inContextOf'),
  MoveUnder,
  ReorderChild,
  MoveStrategyToReasoning,
};

/** The relationship behind the link from `parent` to `child`. */
export function relationshipOf(batch: Batch, parent: Id, child: Id): Id {
  const { relationship } = requireLink(batch, parent, child);
  if (relationship === undefined)
    throw new Refusal(
      'SACM has no relationship for this link until the strategy has both a goal above it and a sub-goal.',
    );
  if (refsOf(batch.get(relationship), 'source').length > 1)
    batch.warnings.push('SACM holds this link and its siblings as one relationship, so this applies to all of them.');
  return relationship;
}
