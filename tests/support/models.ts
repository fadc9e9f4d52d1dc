import { expect } from '@playwright/test';
import { chooseFile, textFile } from './sources.ts';
import { runCommand } from './workbench.ts';

export async function attachModel(page, file) {
  await chooseFile(page, file, () => runCommand(page, 'Attach an IFC model'));
  await expect(page.getByRole('tablist', { name: 'Parts of the model' })).toBeVisible();
}

export const showRequirements = (page) => runCommand(page, 'Run requirements on a model');

/** The card of an IDS file, or of the saved requirements. */
export const requirementsCard = (page, name = 'Saved requirements') => page.getByRole('region', { name });

export async function addIds(page, name, text) {
  await showRequirements(page);
  await chooseFile(page, textFile(name, text), () => page.getByRole('button', { name: 'Add an IDS file' }).click());
}

export async function runRequirements(card, summary) {
  await card.getByRole('button', { name: 'Run', exact: true }).click();
  await expect(card.locator('.run-summary')).toContainText(summary);
  await expect(card.locator('.run-summary')).not.toContainText('Historical');
}
