import fc from 'fast-check';
import { sketch } from './sketch.ts';

export const PINNED = { path: 'test-report.txt', sha256: 'a'.repeat(64) };

const step = fc.record({
  kind: fc.constantFrom('G', 'G', 'G', 'Sn', 'Sn', 'C', 'A', 'J'),
  parent: fc.nat(),
  secondParent: fc.option(fc.nat(), { freq: 2 }),
  supported: fc.constantFrom(true, true, true, false),
  words: fc.constantFrom('', '', ' in a safe state', ' at walking speed'),
});

/** Legal arguments with shared support and context. Most goals are supported, and every other solution is pinned. */
export const randomArguments = fc.array(step, { minLength: 2, maxLength: 12, size: 'max' }).map((steps) => {
  const goals = ['G1'];
  const arrows = ['G1>Sn1'];
  const fields = {};
  for (const [index, { kind, parent, secondParent, supported, words }] of steps.entries()) {
    const id = `${kind}${index + 2}`;
    const parents = [parent, ...(secondParent % 3 === 1 ? [secondParent] : [])].map(
      (pick) => goals[pick % goals.length],
    );
    for (const above of parents) arrows.push(above + (kind === 'G' || kind === 'Sn' ? '>' : '-') + id);
    fields[id] = { text: `Statement of ${id}${words}` };
    if (kind === 'Sn' && index % 2 === 0) fields[id]['tag:casewright.evidence.pin'] = JSON.stringify(PINNED);
    if (kind === 'G') goals.push(id);
    if (kind === 'G' && supported) arrows.push(`${id}>Sn${index + 2}`);
  }
  return sketch(arrows.join(' '), fields);
});
