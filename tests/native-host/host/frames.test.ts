import fc from 'fast-check';
import { PassThrough } from 'node:stream';
import { expect, test } from 'vitest';
import { peerOnStreams, readFrames, toFrame } from '../../../native-host/host/frames.ts';

test('frames are read alike however the bytes are cut', () => {
  const values = fc.array(fc.jsonValue({ stringUnit: 'binary', maxDepth: 2 }), { maxLength: 5 });
  fc.assert(
    fc.property(values, fc.array(fc.nat(30)), (sent, lengths) => {
      const received = [];
      const read = readFrames((value) => received.push(value));
      let bytes = Buffer.concat(sent.map(toFrame));
      for (const length of [...lengths, Infinity]) {
        read(bytes.subarray(0, length));
        bytes = bytes.subarray(length);
      }
      expect(JSON.stringify(received)).toBe(JSON.stringify(sent));
    }),
    { seed: 3 },
  );
});

test('an oversized frame is refused from its header alone', () => {
  expect(() => readFrames(() => {})(Buffer.from('GET '))).toThrow('over the limit');
});

test('a frame of rubbish ends the connection and fails the waiting call', async () => {
  await fc.assert(
    fc.asyncProperty(fc.uint8Array({ maxLength: 40 }), async (rubbish) => {
      const input = new PassThrough();
      const options = { names: { ours: 'a', theirs: 'b' }, offers: {}, handlers: {}, expects: {} };
      const call = peerOnStreams(input, new PassThrough(), options).call('anything', undefined);
      input.write(Buffer.from([rubbish.length, 0, 0, 0, ...rubbish]));
      await expect(call).rejects.toMatchObject({ code: 'link_closed' });
      expect(input.destroyed).toBe(true);
    }),
    { seed: 4 },
  );
});
