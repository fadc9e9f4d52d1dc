import { mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';

export const defaultHome = (): string => join(homedir(), '.casewright');

/** The host's folder. MCP clients pass on little of the environment, so it depends on nothing else. */
export const homeFolder = (): string => resolve(process.env.CASEWRIGHT_HOME || defaultHome());

export function makePrivateFolder(folder: string): void {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
}

/** Replaces the file in one step, so that another process never reads half of it. */
export function writePrivateJson(file: string, value: unknown): void {
  makePrivateFolder(dirname(file));
  const unfinished = `${file}.${process.pid}.tmp`;
  writeFileSync(unfinished, `${JSON.stringify(value, null, 2)}\n`, { mode: 0o600 });
  renameSync(unfinished, file);
}

/** Undefined if the file is missing, unreadable or not JSON. */
export function readJson(file: string): unknown {
  try {
    return JSON.parse(new TextDecoder().decode(readFileSync(file)));
  } catch {
    return undefined;
  }
}
