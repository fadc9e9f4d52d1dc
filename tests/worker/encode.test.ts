import { expect, it } from 'vitest';
import { encodeInSlices } from '../../worker/project/encode.ts';

it('encodes a text in slices of any length to the same bytes', async () => {
  const text = '\ufeffa𠮷𠮷°b輸液🚑';
  for (let slice = 1; slice <= text.length + 1; slice++)
    expect(await encodeInSlices(text, slice)).toEqual(new TextEncoder().encode(text));
});
