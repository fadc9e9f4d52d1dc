import { parentIds, type GsnNode } from '../gsn/node.ts';
import { gsnView } from '../gsn/view.ts';
import { reach } from '../gsn/walk.ts';
import { hashText } from '../hash.ts';
import type { CaseSnapshot } from '../reader/snapshot.ts';
import { putRecord, type RecordChange } from '../records/record.ts';
import { Refusal } from '../refusal.ts';
import { labelFor, referrersOf, type SacmDocument } from '../sacm/document.ts';
import type { Id } from '../sacm/element.ts';
import type { Cause } from './cause.ts';
import { CAUSE_FINDERS } from './finders.ts';
import { CLEARANCES, type Clearance } from './records.ts';

export interface OpenCause extends Cause {
  readonly id: string;
  readonly label: string;
}

export const causeId = ({ element, kind, subject, state }: Cause): string =>
  hashText(JSON.stringify([element, kind, subject, state])).slice(0, 20);

const open = new WeakMap<CaseSnapshot, OpenCause[]>();

/** The causes that no person has cleared. */
export function openCauses(snapshot: CaseSnapshot): OpenCause[] {
  const causes =
    open.get(snapshot) ??
    CAUSE_FINDERS.flatMap((find) => find(snapshot))
      .map((cause) => ({ ...cause, id: causeId(cause), label: labelFor(snapshot.document, cause.element) }))
      .filter(({ id, unchecked }) => unchecked || !snapshot.records.get(CLEARANCES, id));
  open.set(snapshot, causes);
  return causes;
}

/** The elements and all that rests on them, up to the top goals and through away goals in other modules. */
export function restingOn(doc: SacmDocument, elements: readonly Id[]): GsnNode[] {
  const standIns = (id: Id): Id[] =>
    referrersOf(doc, id)
      .filter(({ refs }) => refs.citedElement?.includes(id))
      .map((element) => element.id);
  return reach(gsnView(doc).nodes, elements, (node) => [...parentIds(node), ...standIns(node.id)]);
}

export const suspectNodes = (snapshot: CaseSnapshot): GsnNode[] =>
  restingOn(
    snapshot.document,
    openCauses(snapshot).map(({ element }) => element),
  );

/** The open causes at or beneath an element. */
export const causesUnder = (snapshot: CaseSnapshot, id: Id): OpenCause[] =>
  openCauses(snapshot).filter(({ element }) => restingOn(snapshot.document, [element]).some((node) => node.id === id));

/** Clears the causes that the person saw. If one has changed since, its id has too, and nothing is cleared. */
export function clearCauses(
  snapshot: CaseSnapshot,
  ids: readonly string[],
  decision: Pick<Clearance, 'reason' | 'by' | 'at'>,
): RecordChange[] {
  if (decision.reason.trim() === '') throw new Refusal('Give the reason why the claims still hold.');
  const causes = new Map(openCauses(snapshot).map((cause) => [cause.id, cause]));
  return ids.map((id) => {
    const found = causes.get(id);
    if (!found) throw new Refusal('It has changed again, or is cleared already. Look at it once more.', 'stale');
    if (found.unchecked) throw new Refusal(`${found.label} cannot be cleared yet. ${found.message}`);
    const { element, kind, subject, state, message } = found;
    return putRecord(CLEARANCES, id, {
      cause: { element, kind, subject, state, message },
      file: snapshot.file,
      ...decision,
    });
  });
}
