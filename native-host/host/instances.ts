import { existsSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { readJson, writePrivateJson } from './home.ts';

// Every release must be able to read these fields of every other's records, if only to report a mismatch.
const instanceSchema = z.object({
  id: z.string().regex(/^\w+$/),
  pid: z.int().positive(),
  protocol: z.int(),
  release: z.string(),
  socket: z.string(),
  token: z.string(),
  /** `id` is the app's own; `fingerprint` is a hash of the folder's and file's names. Neither tells a path. */
  project: z.object({ id: z.string(), fingerprint: z.string() }).nullable(),
});

/** What a running host, and so an open tab, publishes for the MCP server to find. */
export type Instance = z.infer<typeof instanceSchema>;

export const instancesFolder = (home: string): string => join(home, 'run');
export const socketFile = (home: string, id: string): string => join(instancesFolder(home), `${id}.sock`);
const recordFile = (home: string, id: string): string => join(instancesFolder(home), `${id}.json`);

export function publishInstance(home: string, instance: Instance): void {
  writePrivateJson(recordFile(home, instance.id), instance);
}

export function removeInstance(home: string, id: string): void {
  for (const file of [recordFile(home, id), socketFile(home, id)]) rmSync(file, { force: true });
}

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

/** Removes the records of hosts that died without tidying up. */
export function listInstances(home: string): Instance[] {
  const folder = instancesFolder(home);
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith('.json')) : [];
  const running: Instance[] = [];
  for (const name of names) {
    const instance = instanceSchema.safeParse(readJson(join(folder, name))).data;
    if (instance && isRunning(instance.pid)) running.push(instance);
    else if (instance) removeInstance(home, instance.id);
  }
  return running;
}
