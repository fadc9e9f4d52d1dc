import { hashText } from '../../hash.ts';
import type { Stamp } from '../../change/draft/history-entry.ts';
import type { CaseSnapshot } from '../../views/reader/snapshot.ts';
import { putRecord, type RecordChange } from '../../model/records/record.ts';
import { Refusal } from '../../refusal.ts';
import { labelFor } from '../../model/sacm/document.ts';
import type { Id } from '../../model/sacm/element.ts';
import { startTracking } from '../suspect/tracking.ts';
import { offerFor } from './offer.ts';
import { SIGN_OFFS, type SignedPart, type Scope } from './records.ts';
import { coveredBy, scopeHash, scopeOf, valuesHash } from './scope.ts';
import { rowsToSign } from './signed-rows.ts';
import { testsToSign } from './signed-tests.ts';

// What only a person can do. Nothing that an agent can reach imports this file.

export interface Signing {
  readonly element: Id;
  readonly scope: Scope;
  readonly note: string;
  /** That of the offer which the person saw. */
  readonly version: string;
}

export function sign(
  snapshot: CaseSnapshot,
  { element, scope, note, version }: Signing,
  { by, at }: Stamp,
): RecordChange[] {
  if (by.trim() === '') throw new Refusal('Give your name: a sign-off says who approved.');
  const offer = offerFor(snapshot, element, scope);
  if (offer.obstacle) throw new Refusal(offer.obstacle);
  if (offer.version !== version)
    throw new Refusal('It changed while you were looking at it. Nothing was signed; look at it again.', 'stale');
  const doc = snapshot.accepted;
  const parts: SignedPart[] = [];
  const positions = new Map<string, number>();
  function positionOf(part: SignedPart): number {
    const position = positions.get(`${part.key} ${part.text}`) ?? parts.push(part) - 1;
    positions.set(`${part.key} ${part.text}`, position);
    return position;
  }
  const covered = coveredBy(doc, element, scope);
  const tests = testsToSign(snapshot, covered);
  const rows = rowsToSign(snapshot, covered);
  const covers = covered.map(({ id }) => ({
    element: id,
    hash: scopeHash(doc, id) ?? '',
    values: valuesHash(doc, id),
    parts: scopeOf(doc, id).map(positionOf).join(' '),
  }));
  const { file } = snapshot;
  const id = `${at.slice(0, 10)}-${hashText(JSON.stringify([file, element, scope, version, by, at, note])).slice(0, 12)}`;
  const signOff = {
    id,
    file,
    element,
    label: labelFor(doc, element),
    scope,
    by: by.trim(),
    at,
    note: note.trim(),
    covers,
    parts,
    ...(tests.length > 0 && { tests }),
    ...(rows.length > 0 && { rows }),
  };
  return [putRecord(SIGN_OFFS, id, signOff), ...startTracking(snapshot)];
}
