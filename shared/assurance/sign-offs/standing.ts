import { topsOf } from '../../model/gsn/tops.ts';
import { childIds, type GsnNode } from '../../model/gsn/node.ts';
import { gsnView } from '../../model/gsn/view.ts';
import type { CaseSnapshot } from '../../views/reader/snapshot.ts';
import type { SacmDocument } from '../../model/sacm/document.ts';
import type { Id } from '../../model/sacm/element.ts';
import { ledgerOf, type Approval } from './ledger.ts';
import type { SignedPart } from './records.ts';
import { needsSignOff, scopeHash, scopeOf } from './scope.ts';
import { isValuePart } from './value-parts.ts';
import { lapsesOf, outsideChanges } from './lapses.ts';

export type Standing = 'approved' | 'lapsed' | 'unapproved';

/**
 * The parts of an approval that have lapsed. The head of a signed branch lapses with any change in the branch; any other
 * element in it only with a change in its own scope, so that a reviewer reads again just what changed.
 */
export function lapsedIn(snapshot: CaseSnapshot, approval: Approval): Approval[] {
  const lapsed = lapsesOf(snapshot, ledgerOf(snapshot)).get(approval.signOff);
  if (approval.element === approval.signOff.element) return [...(lapsed ?? [])];
  return lapsed?.has(approval) ? [approval] : [];
}

export const isWordingOnly = ({ values }: Approval): boolean => values === undefined;

/** The approvals that speak for an element. One of the wording alone is silent once a field is known to have changed. */
export function approvalsInForce(snapshot: CaseSnapshot, id: Id): readonly Approval[] {
  const approvals = ledgerOf(snapshot).approvalsOf(id);
  const lapsedByAField = (approval: Approval): boolean =>
    lapsedIn(snapshot, approval).some(({ element, hash }) => hash === scopeHash(snapshot.accepted, element));
  return approvals.some(isWordingOnly) && approvals.some(lapsedByAField)
    ? approvals.filter((approval) => !isWordingOnly(approval))
    : approvals;
}

const standingApprovals = (snapshot: CaseSnapshot, id: Id): Approval[] =>
  approvalsInForce(snapshot, id).filter((approval) => lapsedIn(snapshot, approval).length === 0);

/** In the accepted case. One approval that stands is enough. */
export function standingOf(snapshot: CaseSnapshot, id: Id): Standing {
  if (ledgerOf(snapshot).approvalsOf(id).length === 0) return 'unapproved';
  return standingApprovals(snapshot, id).length > 0 ? 'approved' : 'lapsed';
}

/** How many of these elements are approved by no sign-off that covers their evidence details. */
export const wordingOnlyCount = (
  snapshot: CaseSnapshot,
  of: readonly { node: GsnNode; standing: Standing }[],
): number =>
  of.filter(
    ({ node, standing }) => standing === 'approved' && standingApprovals(snapshot, node.id).every(isWordingOnly),
  ).length;

/** The elements of the accepted case whose every approval has lapsed. */
export function lapsedElements(snapshot: CaseSnapshot): Id[] {
  const lapses = [...lapsesOf(snapshot, ledgerOf(snapshot))];
  const ids = new Set(
    lapses.flatMap(([signOff, lapsed]) => [signOff.element, ...[...lapsed].map(({ element }) => element)]),
  );
  return [...ids].filter((id) => gsnView(snapshot.accepted).nodes.has(id) && standingOf(snapshot, id) === 'lapsed');
}

function inReadingOrder(doc: SacmDocument): GsnNode[] {
  const { nodes } = gsnView(doc);
  const read = new Set<GsnNode>();
  const waiting = topsOf(doc).toReversed();
  for (let id; (id = waiting.pop()) !== undefined;) {
    const node = nodes.get(id);
    if (!node || read.has(node)) continue;
    read.add(node);
    for (const child of childIds(node).reverse()) waiting.push(child);
  }
  return [...new Set([...read, ...nodes.values()])];
}

/** Every element that needs a sign-off or has one, from the top down, branch by branch. */
export const standings = (snapshot: CaseSnapshot): { node: GsnNode; standing: Standing }[] =>
  inReadingOrder(snapshot.accepted)
    .map((node) => ({ node, standing: standingOf(snapshot, node.id) }))
    .filter(({ node, standing }) => needsSignOff(node) || standing !== 'unapproved');

/** One thing that is not as it was approved. */
export interface Difference {
  /** Such as "The statement of G2 was changed." */
  readonly summary: string;
  readonly before: string;
  readonly after: string;
  /** It is of a field that no viewer or report may name. */
  readonly unshared?: true;
}

const isLink = (key: string): boolean => /^(support|challenge|context) /.test(key);
const elementOf = (key: string): string | undefined =>
  key.startsWith('term ') ? undefined : key.split(' ')[isLink(key) && !key.startsWith('context') ? 2 : 1];

function differencesOf(doc: SacmDocument, { element, parts, values, signOff }: Approval): Difference[] {
  // A term's key holds a hash of its definition, since a glossary may define one term twice.
  const byKey = (list: SignedPart[]): Map<string, SignedPart> =>
    new Map(list.map((part) => [part.key.startsWith('term ') ? part.key.slice(0, -9) : part.key, part]));
  const then = byKey(parts.split(' ').flatMap((position) => signOff.parts[Number(position)] ?? []));
  const now = byKey(scopeOf(doc, element).filter((part) => values !== undefined || !isValuePart(part)));
  // The link to a removed element says that it went.
  if (now.size === 0)
    return element === signOff.element ? [{ summary: `${signOff.label} was removed.`, before: '', after: '' }] : [];
  const statement = (scope: Map<string, SignedPart>, key: string): SignedPart | undefined =>
    scope.get(`statement ${elementOf(key)}`);
  return [...new Map([...then, ...now])].flatMap(([key, { name, unshared }]) => {
    const [before, after] = [then.get(key)?.text, now.get(key)?.text];
    const cameOrWent = !statement(then, key) !== !statement(now, key);
    if (before === after || (cameOrWent && !isLink(key))) return [];
    if (before !== undefined && after !== undefined)
      return { summary: `${name} was changed.`, before, after, unshared };
    const text = isLink(key) ? (statement(before ? then : now, key)?.text ?? '') : (before ?? after ?? '');
    return before === undefined
      ? { summary: `${name} was added.`, before: '', after: text, unshared }
      : { summary: `${name} was removed.`, before: text, after: '', unshared };
  });
}

/** What has changed since these approvals were given, each thing once. */
export function differencesSince(snapshot: CaseSnapshot, lapsed: Iterable<Approval>): Difference[] {
  const outside = outsideChanges(snapshot, ledgerOf(snapshot));
  const all = [...lapsed].flatMap((approval) => [
    ...differencesOf(snapshot.accepted, approval),
    ...(outside.get(approval) ?? []).map((summary) => ({ summary, before: '', after: '' })),
  ]);
  return [...new Map(all.map((each) => [each.summary, each])).values()];
}
