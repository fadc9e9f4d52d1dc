import fc from 'fast-check';
import { unzipSync, zipSync } from 'fflate';
import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { openCase } from '../../../shared/formats/open-case.ts';
import { WRITERS } from '../../../shared/formats/writers/writers.ts';
import { snapshotOf } from '../../../shared/reader/snapshot.ts';
import { Refusal } from '../../../shared/refusal.ts';
import { fileOf, fixture, linksOf, open, workbook, written } from './support.ts';

const numRuns = Number(process.env.FUZZ_RUNS ?? 60);
const TOKENS = [
  '',
  '"',
  '\n',
  ' ',
  ',',
  ':',
  '[',
  '{',
  '#',
  '/',
  '-',
  '0',
  '99999999999',
  'G1',
  'S1',
  '__proto__',
  'constructor',
  'null',
  '\u0001',
  '&#10;',
  'Goal',
  'Strategy',
];

/** Each edit swaps a word for another of the file or for a token, cuts a stretch, or repeats a line. */
const edits = fc.array(
  fc.tuple(fc.constantFrom('swap', 'swap', 'token', 'cut', 'repeat'), fc.nat(5000), fc.nat(5000)),
  { minLength: 1, maxLength: 4 },
);

function mutate(bytes, steps) {
  let text = Buffer.from(bytes).toString('latin1');
  for (const [how, at, from] of steps) {
    const parts = text.split(how === 'repeat' ? /(?<=\n)/ : /\b/);
    const [here, other] = [at % parts.length, parts[from % parts.length]];
    if (how === 'cut') parts.splice(here, 1 + (from % 8));
    else parts.splice(here, how === 'repeat' ? 0 : 1, how === 'token' ? TOKENS[from % TOKENS.length] : other);
    text = parts.join('');
  }
  return Buffer.from(text, 'latin1');
}

async function expectResultOrRefusal(name, bytes) {
  const opened = await openCase([fileOf(bytes, name)]).catch((error) => error);
  if (opened instanceof Refusal) return;
  if (opened instanceof Error) throw opened;
  if (opened.kind === 'mapping') return void expect(opened.request.reason).not.toBe('');
  expect((await open(opened.text)).kind).toBe('native');
  for (const writer of WRITERS.filter(({ endings }) => /csv|yaml/.test(endings[0])))
    await written(writer.endings[0], snapshotOf(opened.document));
}

test.each(readdirSync(new URL('files', import.meta.url)))(
  'damaged copies of %s give a case or a refusal',
  (name) =>
    fc.assert(
      fc.asyncProperty(edits, (steps) => expectResultOrRefusal(name, mutate(fixture(name).bytes, steps))),
      { seed: 1, numRuns },
    ),
  600_000,
);

test('damaged workbooks give a case or a refusal', () => {
  const bytes = workbook({
    Case: fixture('lift-parents.csv')
      .bytes.toString()
      .split('\n')
      .map((line) => line.split(/,(?! )/)),
  });
  const parts = unzipSync(bytes);
  return fc.assert(
    fc.asyncProperty(edits, fc.constantFrom(undefined, ...Object.keys(parts)), (steps, path) =>
      expectResultOrRefusal(
        'case.xlsx',
        path ? zipSync({ ...parts, [path]: mutate(parts[path], steps) }) : mutate(bytes, steps),
      ),
    ),
    { seed: 1, numRuns },
  );
}, 600_000);

test('every support link of any graph survives the change to SACM, and none is added', () => {
  const label = fc.constantFrom('G1', 'G2', 'G3', 'S1', 'S2', 'Sn1');
  return fc.assert(
    fc.asyncProperty(
      fc.uniqueArray(
        fc.tuple(label, label).filter(([a, b]) => a !== b),
        { minLength: 1, selector: String },
      ),
      async (pairs) => {
        const children = (parent) => pairs.filter(([from]) => from === parent).map(([, to]) => to);
        const yaml = [...new Set(pairs.flat())].map((id) => `${id}:\n  supportedBy: [${children(id)}]`).join('\n');
        expect(linksOf(await open(yaml))).toEqual(pairs.map((pair) => pair.join(' > ')).sort());
      },
    ),
    { seed: 1, numRuns: numRuns * 2 },
  );
}, 600_000);
