import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { requirePattern } from '../../shared/assurance/patterns/catalogue.ts';
import { patternsReader } from '../../shared/assurance/patterns/reader.ts';
import { recordFromFile } from '../../shared/model/records/project-layout.ts';
import { Records } from '../../shared/model/records/records.ts';
import { readSacm } from '../../shared/model/sacm/read.ts';
import { snapshotOf } from '../../shared/views/reader/snapshot.ts';

test('a stored instance still knows its elements in a stored pattern', () => {
  const { sacm, records } = JSON.parse(readFileSync(new URL('patterns.json', import.meta.url), 'utf8'));
  const snapshot = snapshotOf(readSacm(sacm), 'case.sacm', Records.of(records));
  expect(patternsReader.instances(snapshot, 'by-part')).toMatchObject([
    { label: 'G1', state: 'current', count: 0, fault: undefined },
  ]);
});

test.each([
  ['// Ours\n{}', 'is not JSON'],
  ['{"format": 1, "value": {"id": "by-part"}}', 'is no pattern'],
])('a pattern whose file holds %j is not simply said to be absent', (text, why) => {
  const records = Records.of([recordFromFile('casewright/patterns/by-part.json', text)]);
  expect(() => requirePattern(records, 'by-part')).toThrow(`casewright/patterns/by-part.json ${why}`);
});
