import { test } from '@playwright/test';
import { randomUUID } from 'node:crypto';

/** A string is the button's whole name. */
export const button = (within, name) => within.getByRole('button', { name, exact: typeof name === 'string' });
export const press = (within, name) => button(within, name).click();

/** The path of what `act` makes the page download. */
export async function downloaded(page, act) {
  const [download] = await Promise.all([page.waitForEvent('download'), act()]);
  const path = test.info().outputPath(randomUUID(), download.suggestedFilename());
  await download.saveAs(path);
  return path;
}
