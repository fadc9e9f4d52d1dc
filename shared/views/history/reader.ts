import type { ChangeLine } from '../diff/lines.ts';
import { withMoves } from '../diff/moves.ts';
import type { CaseSnapshot } from '../reader/snapshot.ts';
import { pageOf, type Page } from '../registers/page.ts';
import { differences } from './difference.ts';

const compared = new WeakMap<object, ChangeLine[]>();

export const historyReader = {
  /** What the comparison on the screen found; null while there is none. */
  differences({ base, document: doc }: CaseSnapshot, start: number): Page<ChangeLine> | null {
    if (base?.kind !== 'comparison') return null;
    if (!compared.has(base)) compared.set(base, withMoves(differences(base.document, doc)));
    return pageOf(compared.get(base) ?? [], start, (line) => line);
  },
};
