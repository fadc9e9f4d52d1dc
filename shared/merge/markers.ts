import { Refusal } from '../refusal.ts';
import type { SacmDocument } from '../sacm/document.ts';
import { readSacm } from '../sacm/read.ts';
import { CONFLICT_MARKER } from '../sacm/xml.ts';
import { merge, type Merged } from './merge.ts';

const HUNK = /^<{7,} ?(.*)\r?\n([^]*?)(?:^\|{7,}.*\r?\n([^]*?))?^={7,}\r?\n([^]*?)^>{7,} ?(.*)(?:\r?\n|$)/gm;

/** Merges the two sides of a file that holds git's conflict markers. Nothing for a file with none. */
export function mergeMarkers(text: string): Merged | undefined {
  const hunks =
    CONFLICT_MARKER.test(text) && /^>{7}/m.test(text) && /^={7}/m.test(text) ? [...text.matchAll(HUNK)] : [];
  const [first] = hunks;
  if (!first) return undefined;
  const side = (group: number): SacmDocument => {
    try {
      return readSacm(text.replace(HUNK, (...hunk: string[]) => hunk[group] ?? ''));
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      throw new Refusal(
        'The file holds git conflict markers, and one side of them is not whole SACM. ' +
          `Run "casewright git-setup", then "git checkout --merge" on the file. ${error.message}`,
        'malformed',
      );
    }
  };
  const base = hunks.every((hunk) => hunk[3] !== undefined) ? side(3) : undefined;
  return merge(
    { base, ours: side(2), theirs: side(4) },
    { sides: { ours: first[1] || 'Ours', theirs: first[5] || 'Theirs' } },
  );
}
