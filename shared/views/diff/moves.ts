import type { ChangeLine } from './lines.ts';

export interface Move {
  readonly from: ChangeLine;
  readonly to: ChangeLine;
}

/** The elements that lose one link and gain one of the same type, and no other. */
export function movesIn(lines: readonly ChangeLine[]): Move[] {
  const links = new Map<string, ChangeLine[]>();
  for (const line of lines) {
    if (!line.arrow) continue;
    const own = links.get(line.element) ?? [];
    own.push(line);
    links.set(line.element, own);
  }
  return [...links.values()].flatMap((own) => {
    const [to, from] = ['added', 'removed'].map((wanted) => own.find(({ change }) => change === wanted));
    return own.length === 2 && to && from && to.arrow === from.arrow ? { from, to } : [];
  });
}

/** The lines as people are shown them: the two links of a move are one line, of the kind "Move". */
export function withMoves(lines: readonly ChangeLine[]): ChangeLine[] {
  const shown = new Map<ChangeLine, ChangeLine[]>();
  for (const { from, to } of movesIn(lines)) {
    shown.set(from, []);
    shown.set(to, [{ ...to, change: 'changed', kind: 'Move', name: `${to.name} (was: ${from.name})` }]);
  }
  return lines.flatMap((line) => shown.get(line) ?? line);
}
