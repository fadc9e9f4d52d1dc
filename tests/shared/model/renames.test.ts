import { expect, test } from 'vitest';
import { MEANINGS } from '../../../shared/assurance/suspect/records.ts';
import { ORIGINALS } from '../../../shared/model/citations/records.ts';
import { putRecord } from '../../../shared/model/records/record.ts';
import { Records } from '../../../shared/model/records/records.ts';
import { findRenames } from '../../../shared/model/records/renames.ts';

test("a record's kind, not the look of its `file`, says whether it names an argument file", async () => {
  const [original, name] = ['a', 'b'].map((digit) => digit.repeat(64));
  const records = Records.of([
    putRecord(ORIGINALS, original, { text: original, file: original }),
    putRecord(MEANINGS, 'first', { id: 'first', file: name, generation: 1, meanings: {} }),
  ]);
  const nothing = { paths: [], exists: async () => false, read: async () => undefined };
  expect((await findRenames(records, nothing)).lost).toEqual([name]);
});
