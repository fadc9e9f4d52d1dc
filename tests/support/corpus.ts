import { existsSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

const SHELF = fileURLToPath(new URL('../../../shared/', import.meta.url));

/** Files that others wrote lie beside the checkout. Without them their tests skip, except in CI. */
export const hasShelf = existsSync(`${SHELF}corpus`);
if (!hasShelf && process.env.CI === 'true') throw new Error('CI needs the test files in ../shared.');
if (!hasShelf) console.warn('../shared is absent: the tests on real files are skipped.');

export const shelfPath = (path) => SHELF + path;
export const casePath = (path) => shelfPath(`corpus/cases/${path}`);
