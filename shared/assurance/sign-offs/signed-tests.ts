import { OUTCOMES, type TestCase } from '../../files/junit.ts';
import { hashText } from '../../hash.ts';
import { memo } from '../../memo.ts';
import { labelFor } from '../../model/sacm/document.ts';
import type { Id } from '../../model/sacm/element.ts';
import type { CaseSnapshot } from '../../views/reader/snapshot.ts';
import { named, testVerdictOf, testVerdicts, type TestVerdict } from '../../views/test-runs/verdict.ts';
import type { SignedTests } from './records.ts';
import { foundInScopes } from './scope.ts';

// A sign-off covers how the tests of each solution in its scope came out. A new test that passes changes nothing.

const ofAccepted = (snapshot: CaseSnapshot): CaseSnapshot => ({ ...snapshot, document: snapshot.accepted });

const outcomesOf = memo(({ picked }: TestVerdict): SignedTests['outcomes'] => {
  const having = (outcome: TestCase['outcome']): string[] =>
    picked?.tests.flatMap((test) => (test.outcome === outcome ? test.id : [])) ?? [];
  return Object.fromEntries(OUTCOMES.map((outcome) => [outcome, having(outcome)]));
});

const hashOf = memo((tested: TestVerdict): string => hashText(JSON.stringify([tested.verdict, outcomesOf(tested)])));

function testedWithin(snapshot: CaseSnapshot, covered: readonly { id: Id }[]): [TestVerdict, Set<Id>][] {
  const accepted = ofAccepted(snapshot);
  if (testVerdicts(accepted).length === 0) return [];
  return foundInScopes(snapshot.accepted, covered, (id) => [testVerdictOf(accepted, id) ?? []].flat());
}

export const testsToSign = (snapshot: CaseSnapshot, covered: readonly { id: Id }[]): SignedTests[] =>
  testedWithin(snapshot, covered).map(([tested, within]) => ({
    element: tested.elementId,
    within: [...within],
    verdict: tested.verdict,
    outcomes: outcomesOf(tested),
  }));

/** Differs when what `testsToSign` gives does. */
export const testVersions = (snapshot: CaseSnapshot, covered: readonly { id: Id }[]): string[] =>
  testedWithin(snapshot, covered).map(([tested]) => hashOf(tested));

/** Each is what follows "The tests of Sn1". */
const changesSince = memo((signed: SignedTests, { verdict, picked }: TestVerdict): string[] => {
  const then = Object.entries(signed.outcomes).flatMap(([outcome, ids]) => ids.map((id) => ({ id, outcome })));
  if (!picked) return then.length > 0 ? ['cannot be read now'] : [];
  const now = new Map(picked.tests.map(({ id, outcome }) => [id, outcome]));
  const gone = then.flatMap(({ id }) => (now.has(id) ? [] : id));
  const changed = then.flatMap(({ id, outcome }) => ((now.get(id) ?? outcome) === outcome ? [] : id));
  const signedIds = new Set(then.map(({ id }) => id));
  const unpassed = picked.tests.flatMap(({ id, outcome }) => (outcome === 'passed' || signedIds.has(id) ? [] : id));
  const changes = [
    ...(gone.length > 0 ? [`no longer include ${named(gone)}`] : []),
    ...(changed.length > 0 ? [`have another outcome for ${named(changed)}`] : []),
    ...(unpassed.length > 0 ? [`now include ${named(unpassed)}, which did not pass`] : []),
  ];
  return changes.length > 0 || verdict === signed.verdict ? changes : [`give the verdict “${verdict}” now`];
});

/** In sentences. A solution that names no tests any more has had a field changed, which lapses the sign-off by itself. */
export function testChanges(snapshot: CaseSnapshot): (signed: SignedTests) => string[] {
  const accepted = ofAccepted(snapshot);
  return (signed) => {
    const tested = testVerdictOf(accepted, signed.element);
    return (tested ? changesSince(signed, tested) : []).map(
      (change) => `The tests of ${labelFor(snapshot.accepted, signed.element)} ${change}.`,
    );
  };
}
