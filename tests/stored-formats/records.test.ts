import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { recordFromFile, recordPath, recordText } from '../../shared/records/project-layout.ts';
import { Records } from '../../shared/records/records.ts';

const MODULES = import.meta.glob(
  [
    '../../shared/guidelines/in-use.ts',
    '../../shared/history/acceptance.ts',
    '../../shared/history/baselines.ts',
    '../../shared/linked/pinned-result.ts',
    '../../shared/linked/query/result.ts',
    '../../shared/linked/records/profile.ts',
    '../../shared/linked/records/sets.ts',
    '../../shared/linked/resolve.ts',
    '../../shared/review/pasting.ts',
    '../../worker/review/job.ts',
    '../../shared/*/records.ts',
  ],
  { eager: true },
);
const KINDS = Object.values(MODULES)
  .flatMap(Object.values)
  .filter((each) => each?.schema && each.place);
const STORED = JSON.parse(readFileSync(new URL('1/records.json', import.meta.url), 'utf8'));

test.each(STORED)('version 1 of a record of the kind $kind is read whole', (stored) => {
  const kind = KINDS.find(({ name, place }) => name === stored.kind && place === stored.place);
  expect(kind, 'the kind is still known').toBeDefined();
  const record = stored.place === 'browser' ? stored : recordFromFile(recordPath(stored), recordText(stored));
  expect(Records.of([record]).get(kind, stored.id)).toEqual(stored.value);
});
