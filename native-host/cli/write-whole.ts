import { mkdir, rename, rm, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';

/** A failure leaves an earlier file of that name as it was. */
export async function writeWhole(output: string, content: string | Uint8Array): Promise<void> {
  const temporary = `${output}.${process.pid}.tmp`;
  await mkdir(dirname(output), { recursive: true });
  try {
    await writeFile(temporary, content);
    await rename(temporary, output);
  } finally {
    await rm(temporary, { force: true });
  }
}
