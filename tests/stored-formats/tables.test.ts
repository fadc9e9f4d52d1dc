import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openItems } from '../../shared/assurance/open-items/open-items.ts';
import { standingOf } from '../../shared/assurance/sign-offs/standing.ts';
import { putTable, TABLES } from '../../shared/assurance/tables/records.ts';
import { tableSummaries } from '../../shared/assurance/trace/summaries.ts';
import { tableFromText } from '../../shared/files/read-table.ts';
import { Records } from '../../shared/model/records/records.ts';
import { readSacm } from '../../shared/model/sacm/read.ts';
import { snapshotOf } from '../../shared/views/reader/snapshot.ts';
import { KeptCase } from '../support/kept-case.ts';

test('a stored table keeps its rows, links, filter and rule-out', () => {
  const { sacm, records } = JSON.parse(readFileSync(new URL('tables.json', import.meta.url), 'utf8'));
  const snapshot = snapshotOf(readSacm(sacm), 'case.sacm', Records.of(records));
  expect(tableSummaries(snapshot)).toMatchObject([
    { counts: { argued: 2, 'not yet claimed': 2, 'not applicable': 1 } },
  ]);
  expect(openItems(snapshot).items.map(({ why }) => why)).toEqual(['Hazard log: H5 has no goal.']);
});

test('a stored sign-off stands for its rows as they were at signing, and for no others', () => {
  const kept = KeptCase.from(JSON.parse(readFileSync(new URL('signed-rows.json', import.meta.url), 'utf8')));
  expect(standingOf(kept.snapshot, kept.id('G1'))).toBe('approved');
  const asLinked = tableFromText('needs.csv', 'ID,Requirement,Limit\nR1,Stop on a fault,3 s\nR2,Warn,1 s\n');
  kept.put(putTable(kept.records.all(TABLES)[0], asLinked));
  expect(standingOf(kept.snapshot, kept.id('G1'))).toBe('lapsed');
});
