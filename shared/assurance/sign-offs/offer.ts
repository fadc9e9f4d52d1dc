import { hashText } from '../../hash.ts';
import type { CaseSnapshot } from '../../views/reader/snapshot.ts';
import { labelFor } from '../../model/sacm/document.ts';
import type { Id } from '../../model/sacm/element.ts';
import { gapObstacle } from '../../model/records/gaps.ts';
import { CLEARANCES, MEANINGS } from '../suspect/records.ts';
import { SIGN_OFFS, type Scope } from './records.ts';
import { coveredBy, scopeVersion } from './scope.ts';
import { rowVersions } from './signed-rows.ts';
import { testVersions } from './signed-tests.ts';

/** What a sign-off would approve if it were given now. */
export interface Offer {
  readonly count: number;
  readonly version: string;
  /** Why it cannot be given. */
  readonly obstacle?: string;
}

export function offerFor(snapshot: CaseSnapshot, id: Id, scope: Scope): Offer {
  const { accepted, document: shown, records } = snapshot;
  const covered = coveredBy(accepted, id, scope);
  const version = hashText(
    covered
      .map((node) => scopeVersion(accepted, node.id))
      .concat(testVersions(snapshot, covered), rowVersions(snapshot, covered))
      .sort()
      .join(),
  );
  // The screen shows the draft, and a person must not approve words other than those that they see.
  const drafted = covered.find((node) => scopeVersion(shown, node.id) !== scopeVersion(accepted, node.id));
  const obstacle =
    gapObstacle(records, [SIGN_OFFS, MEANINGS, CLEARANCES]) ??
    (covered.length === 0
      ? `${labelFor(shown, id)} is not in the accepted case. Accept it first.`
      : drafted && `The draft changes what a sign-off of ${drafted.label} covers. Accept or reject that change first.`);
  return { count: covered.length, version, obstacle };
}
