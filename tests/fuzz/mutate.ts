import { unzipSync, zipSync } from 'fflate';

const TOKENS = [
  ...['', ' ', '\n', '\t', '"', "'", ',', ';', ':', '|', '#', '/', '\\', '-', '*', '&', '$', '^', '[', '{', '(', '<'],
  ...['0', '-1', '1e999', '99999999999', 'true', 'null', '__proto__', 'constructor', '\u0001', '&#10;', '&#0;'],
  ...['G1', 'S1', 'Goal', 'Strategy', '//@argumentPackage.9', '\\X2\\D800\\X0\\', '\xe6\x97\xa5', '\xff'],
];
const VALUES = [
  null,
  true,
  0,
  -1,
  0.5,
  2 ** 53,
  '',
  ' ',
  '__proto__',
  '\ud800',
  'x'.repeat(3000),
  [],
  [[]],
  {},
  [null],
];

const indexIn = (list, { next }) => Math.floor(next() * list.length);

/** Changes one of the pieces that `pattern` finds. */
const changing = (pattern, change) => (text, random) => {
  const pieces = [...text.matchAll(pattern)];
  if (pieces.length === 0) return text;
  const { 0: piece, index } = random.pick(pieces);
  return text.slice(0, index) + change(piece, random.pick(pieces)[0], random) + text.slice(index + piece.length);
};

const swap = (_, other) => other;
const token = (_, __, { pick }) => pick(TOKENS);
const [WORD, LINE, QUOTED, REFERENCE] = [/\w+/g, /.*\n/g, /(?<=[=:] ?")[^"\n]*(?=")/g, /#\d+|\b[A-Z]n?\d+(-\w+)?/g];

/** Most keep the syntax whole, so that the damage reaches the code behind the parser. */
const TEXT_EDITS = [
  ...[WORD, QUOTED, REFERENCE].flatMap((pattern) => [swap, swap, token].map((change) => changing(pattern, change))),
  ...[swap, () => '', (line, other) => line + other].map((change) => changing(LINE, change)),
  changing(/\W/g, token),
  (text, random) => text.slice(0, indexIn(text, random)),
  (text, random) =>
    text
      .split('')
      .with(indexIn(text, random), String.fromCharCode(random.next() * 256))
      .join(''),
];

/** One to three edits. They work on bytes, so the encoding is damaged too. */
export function mutateBytes(bytes, random) {
  let text = Buffer.from(bytes).toString('latin1');
  for (let edits = random.pick([1, 1, 2, 3]); edits > 0 && text; edits--) text = random.pick(TEXT_EDITS)(text, random);
  return Buffer.from(text, 'latin1');
}

/** Gives a field an odd value or that of another field, or drops it. `textShare` of the inputs get damaged text instead. */
export function mutateJson(bytes, random, textShare = 0.25) {
  if (random.next() < textShare) return mutateBytes(bytes, random);
  const root = JSON.parse(bytes);
  const holders = [root];
  for (const holder of holders) holders.push(...Object.values(holder).filter((value) => value instanceof Object));
  const fields = holders.flatMap((holder) => Object.keys(holder).map((key) => ({ holder, key })));
  const [{ holder, key }, other] = [random.pick(fields), random.pick(fields)];
  holder[key] = structuredClone(random.next() < 0.5 ? other.holder[other.key] : random.pick([undefined, ...VALUES]));
  return Buffer.from(JSON.stringify(root));
}

/** Damages one entry or, one time in four, the archive itself. */
export function mutateZip(bytes, random) {
  if (random.next() < 0.25) return mutateBytes(bytes, random);
  const parts = unzipSync(bytes);
  const path = random.pick(Object.keys(parts));
  return zipSync({ ...parts, [path]: mutateBytes(parts[path], random) }, { mtime: '2026-01-01' });
}
