import { expect } from '@playwright/test';

export const outline = (page) => page.getByRole('tree', { name: 'Argument outline' });

export const inspector = (page) => page.getByRole('complementary', { name: 'Inspector' });

export const outlineRow = (page, label) =>
  outline(page)
    .getByRole('treeitem')
    .filter({ has: page.getByText(label, { exact: true }) });

/** The rows of the outline on one line, with a dot for each level: "G1 .S1 ..G2". A module goes by its name. */
export const outlineTree = (page) =>
  outline(page)
    .getByRole('treeitem')
    .evaluateAll((rows) =>
      rows.map((row) => '.'.repeat(row.ariaLevel - 1) + row.querySelector('.truncate').textContent).join(' '),
    );

export const expectSelected = (page, label) =>
  expect(inspector(page).getByRole('heading', { level: 2 })).toHaveText(new RegExp(` ${label}$`));

/** Types into the list dialog with this title, and takes its first choice. */
export async function pick(page, title, words) {
  const box = page.getByRole('combobox', { name: title });
  await expect(box).toBeFocused();
  await page.keyboard.insertText(words);
  await page.keyboard.press('Enter');
  await expect(box).toBeHidden();
}

async function pressShortcut(page, key, readySign) {
  await page.waitForSelector(`body:not(:has(dialog:modal)) ${readySign}`);
  await page.keyboard.press(key);
}

/** Runs a command through the palette, by keyboard. */
export async function runCommand(page, title) {
  await pressShortcut(page, 'ControlOrMeta+k', 'main');
  await pick(page, 'Commands', title);
}

/** Selects an element through the search, by keyboard. */
export async function goTo(page, label) {
  await pressShortcut(page, 'ControlOrMeta+f', '.save-status');
  await pick(page, 'Find in the case', label);
  await expectSelected(page, label);
}
