import { mkdirSync, rmSync } from 'node:fs';
import { OVERSIZED, prepareCheck } from '../support/oversized.ts';
import { expect, test } from './fixtures.ts';

for (const [name, content, cause] of OVERSIZED) {
  test(`${name} is refused by name within a heap of 512 MB`, async () => {
    const folder = test.info().outputPath();
    mkdirSync(folder, { recursive: true });
    const { code, stderr } = await prepareCheck(folder, content())();
    rmSync(folder, { recursive: true });
    expect(stderr).toContain(cause);
    expect(code).toBe(2);
  });
}
