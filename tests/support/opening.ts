import { expect } from '@playwright/test';
import { dropOnPage } from './browser.ts';

const saveStatus = (page) => page.locator('.save-status');

async function showWelcome(page) {
  if (!page.url().startsWith('http')) await page.goto('/');
  await page.getByRole('button', { name: /^Open the sample/ }).waitFor();
}

/** From the welcome page, or a blank one. The sample is then only in the browser. */
export async function openSample(page) {
  await showWelcome(page);
  await page.getByRole('button', { name: /^Open the sample/ }).click();
  await saveStatus(page).waitFor();
}

/** Drops files on the welcome page. An import then shows its report or its mapping step, so this does not wait. */
export async function openFiles(page, ...paths) {
  await showWelcome(page);
  await dropOnPage(page, ...paths);
}

/** Opens the workstation's folder, which must hold an argument file, from the welcome page. */
export async function openFolder(workstation, folder = workstation.folder) {
  const { page } = workstation;
  await showWelcome(page);
  await workstation.offerToPicker(folder);
  await page.getByRole('button', { name: /^Open folder/ }).click();
  await expectSaved(page);
}

/** Call it once the edit shows: the folder then has it too. */
export async function expectSaved(page) {
  await expect(saveStatus(page)).toHaveAttribute('data-state', 'saved');
}
