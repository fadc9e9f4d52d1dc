import { expect } from '@playwright/test';
import { goTo, inspector, runCommand } from './workbench.ts';

/** The inspector's sign-offs of the selected element. */
export const signOffsShown = (page) =>
  inspector(page)
    .locator('section')
    .filter({ has: page.getByRole('heading', { name: 'Sign-offs' }) });

/** Selects an element and signs it off, alone or with its branch. */
export async function signOff(page, label, { by = 'Assessor', branch = false } = {}) {
  await goTo(page, label);
  await runCommand(page, 'Sign off…');
  const dialog = page.getByRole('dialog', { name: `Sign off ${label}` });
  await dialog.getByLabel('Reviewer').fill(by);
  if (branch) await dialog.getByLabel('Approve').selectOption('branch');
  await dialog.getByRole('button', { name: 'Sign off' }).click();
  await expect(dialog).toBeHidden();
  await expectSignOff(page, by, 'Approved');
}

/** For the selected element. `standing` is "Approved" or "Lapsed". */
export const expectSignOff = (page, by, standing) =>
  expect(signOffsShown(page).getByRole('listitem').filter({ hasText: by })).toContainText(standing);

/** Answers the question that every clearing asks. */
export async function giveReason(page, reason) {
  await page.getByLabel('Why do the claims still hold?').fill(reason);
  await page.getByRole('dialog').getByRole('button', { name: 'Clear', exact: true }).click();
  await expect(page.getByRole('dialog')).toBeHidden();
}

export async function openPanel(page, name) {
  await page.getByRole('tablist', { name: 'Panels' }).getByRole('tab', { name }).click();
  return page.getByRole('tabpanel', { name });
}
