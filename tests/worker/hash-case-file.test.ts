import fc from 'fast-check';
import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { hashCaseFile } from '../../worker/project/hash-case-file.ts';

test('versions that differ in any one byte never share a hash, in whatever order they are met', async () => {
  const changes = fc.array(fc.record({ at: fc.nat(), to: fc.nat(1), offset: fc.nat(3) }), { maxLength: 12 });
  const property = fc.asyncProperty(fc.integer({ min: 1, max: 11 }), changes, async (length, versions) => {
    for (const { at, to, offset } of versions) {
      const bytes = new Uint8Array(length + 8).fill(9).subarray(offset, offset + length);
      bytes.fill(0)[at % length] = to;
      expect(await hashCaseFile(bytes)).toBe(createHash('sha256').update(bytes).digest('hex'));
    }
  });
  await fc.assert(property, { seed: 1 });
});
