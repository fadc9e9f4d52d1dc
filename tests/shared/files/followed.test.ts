import { expect, test } from 'vitest';
import { follow, followedKind, recordsSeen } from '../../../shared/files/followed.ts';
import { Refusal } from '../../../shared/refusal.ts';

/** Looks once for each date of the file, and says how often it was read. */
async function reads(error, dates) {
  let count = 0;
  const read = () => {
    count++;
    throw error;
  };
  const follower = { kind: followedKind('runs'), wanted: () => ['run.xml'], read };
  let seen;
  for (const modified of dates) {
    const filesAt = async (name) => [{ name, size: 1, modified, bytes: async () => new Uint8Array(1) }];
    seen = await follow([follower], {}, filesAt, seen);
    expect(recordsSeen(seen)[0].value).toEqual({ state: 'unreadable', why: `run.xml: ${error.message}` });
  }
  return count;
}

test('a file whose content was refused is read again only once it has changed', async () => {
  expect(await reads(new Refusal('It is cut short.'), [1, 1, 1, 2, 2])).toBe(2);
});

test('a file that failed for another cause is tried at every look', async () => {
  expect(await reads(new Error('It is locked.'), [1, 1, 1])).toBe(3);
});
