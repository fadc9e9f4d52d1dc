import { expect } from '@playwright/test';
import { runCommand } from './workbench.ts';

/** Gives `file` (a path, or a name, type and buffer) to the file chooser that `act` opens. */
export async function choose(page, file, act) {
  const chooser = page.waitForEvent('filechooser');
  await act();
  await (await chooser).setFiles(file);
}

export const fileOf = (name, content) => ({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });

export async function attachModel(page, file) {
  await choose(page, file, () => runCommand(page, 'Attach an IFC model'));
  await expect(page.getByRole('tablist', { name: 'Parts of the model' })).toBeVisible();
}

export const showRequirements = (page) => runCommand(page, 'Run requirements on a model');

/** The card of an IDS file, or of the saved requirements. */
export const requirementsCard = (page, name = 'Saved requirements') => page.getByRole('region', { name });

export async function addIds(page, name, text) {
  await showRequirements(page);
  await choose(page, fileOf(name, text), () => page.getByRole('button', { name: 'Add an IDS file' }).click());
}

export async function runRequirements(card, summary) {
  await card.getByRole('button', { name: 'Run', exact: true }).click();
  await expect(card.locator('.run-summary')).toContainText(summary);
  await expect(card.locator('.run-summary')).not.toContainText('Historical');
}
