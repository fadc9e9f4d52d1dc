import { hashBytes } from '../../shared/hash.ts';

/** A save meets two versions of a file: the one that it replaces, and its own. */
const REMEMBERED = 2;
let recent: { bytes: Uint8Array; hash: string }[] = [];

function areEqual(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length) return false;
  const [left, right] = [new DataView(a.buffer, a.byteOffset), new DataView(b.buffer, b.byteOffset)];
  let at = 0;
  for (const last = a.length - 4; at <= last; at += 4) if (left.getInt32(at) !== right.getInt32(at)) return false;
  return a.subarray(at).every((byte, index) => byte === b[at + index]);
}

/**
 * Hashing a large file holds the worker up, and a save meets the same bytes three times. Comparing them is quicker, so
 * `bytes` is kept, and must not be changed afterwards.
 */
export async function hashCaseFile(bytes: Uint8Array): Promise<string> {
  const same = recent.find((each) => areEqual(each.bytes, bytes));
  const met = { bytes, hash: same?.hash ?? (await hashBytes(bytes)) };
  recent = [met, ...recent.filter((each) => each !== same)].slice(0, REMEMBERED);
  return met.hash;
}
