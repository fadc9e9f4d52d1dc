import { expect, test } from 'vitest';
import { seeded } from '../support/generate-case.ts';
import { TARGETS, tryInput } from './targets.ts';

const INPUTS = 40;

test.each(Object.keys(TARGETS))('damaged %s input gives a result or a clear refusal', async (name) => {
  for (const bytes of TARGETS[name].sound) await TARGETS[name].read(bytes, seeded(1));
  const outcomes = new Set();
  for (let number = 0; number < INPUTS; number++) outcomes.add(await tryInput(name, number));
  // Damage that is always refused, or never, would test little.
  expect(outcomes).toEqual(new Set(['read', 'refused']));
});
