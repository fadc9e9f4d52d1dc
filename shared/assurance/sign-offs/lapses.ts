import { memo } from '../../memo.ts';
import type { CaseSnapshot } from '../../views/reader/snapshot.ts';
import type { Approval, Lapses, Ledger } from './ledger.ts';
import { rowChanges } from './signed-rows.ts';
import { testChanges } from './signed-tests.ts';

/** What has changed outside the case's file, in sentences by approval. Today's files say nothing about a past version. */
export const outsideChanges = memo((snapshot: CaseSnapshot, ledger: Ledger): ReadonlyMap<Approval, string[]> => {
  const found = new Map<Approval, string[]>();
  const [ofTests, ofRows] = [testChanges(snapshot), rowChanges(snapshot)];
  for (const signOff of snapshot.past ? [] : ledger.signOffs) {
    const compare = <S extends { within: string[] }>(all: readonly S[], changesOf: (signed: S) => string[]): void => {
      for (const signed of all)
        for (const sentence of changesOf(signed))
          for (const approval of signed.within.flatMap((id) => ledger.approvalsOf(id)))
            if (approval.signOff === signOff && !found.get(approval)?.push(sentence)) found.set(approval, [sentence]);
    };
    compare(signOff.tests ?? [], ofTests);
    compare(signOff.rows ?? [], ofRows);
  }
  return found;
});

/** What has lapsed in the accepted case, by an edit, a test run or a change to a table. */
export const lapsesOf = memo((snapshot: CaseSnapshot, ledger: Ledger): Lapses => {
  const [edited, changes] = [ledger.lapsesIn(snapshot.accepted), outsideChanges(snapshot, ledger)];
  if (changes.size === 0) return edited;
  const all = new Map([...edited].map(([signOff, lapsed]) => [signOff, new Set(lapsed)]));
  for (const approval of changes.keys())
    all.set(approval.signOff, (all.get(approval.signOff) ?? new Set<Approval>()).add(approval));
  return all;
});
