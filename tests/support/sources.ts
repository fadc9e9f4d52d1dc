import { expect } from '@playwright/test';
import { runBin } from './bin.ts';
import { press } from './controls.ts';
import { runCommand } from './workbench.ts';

export const assistant = (page) => page.getByRole('complementary', { name: 'Assistant' });

export const sourceText = (page) => page.getByRole('region', { name: 'Source text' });

export async function chooseFile(page, file, open) {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), open()]);
  await chooser.setFiles(file);
}

export const attachSource = (page, file) => chooseFile(page, file, () => runCommand(page, 'Attach a source'));

export const textFile = (name, text) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) });

export const passagesIn = (prompt) =>
  prompt
    .split('\n')
    .filter((line) => line.startsWith('{"source"') && line.includes('"text":'))
    .map((line) => JSON.parse(line));

/** What a careful AI would answer: a requirement for each of these passages, quoted whole. */
export const requirementsFrom = (title, passages) => ({
  version: 1,
  kind: 'semantic.requirements',
  title,
  requirements: passages.map(({ source, start, end, text }, index) => ({
    id: `R${index + 1}`,
    statement: text.replace(/^[A-Z\d]+\.\d+ /, ''),
    span: { source, start, end, quote: text },
  })),
});

/** From a saved card to a draft group under `parent`. */
export async function addAsGoals(page, card, parent) {
  await press(card, 'Add as goals…');
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('searchbox').fill(parent);
  await dialog
    .getByRole('radio', { name: new RegExp(`\\b${parent}\\b`) })
    .first()
    .check();
  await press(dialog, 'Add to draft');
  await expect(dialog).toBeHidden();
}

/** Fills the one text box of the open dialog and presses its button. */
export async function answerDialog(page, text, button) {
  const dialog = page.getByRole('dialog').last();
  await dialog.getByRole('textbox').fill(text);
  await press(dialog, button);
  await expect(page.getByRole('dialog').getByRole('textbox')).toBeHidden();
}

export async function signOff(page, reviewer, scope = 'element') {
  await runCommand(page, 'Sign off');
  const dialog = page.getByRole('dialog', { name: /^Sign off/ });
  await dialog.getByLabel('Reviewer').fill(reviewer);
  if (scope === 'branch') await dialog.getByRole('combobox').selectOption({ index: 1 });
  await press(dialog, 'Sign off');
  await expect(dialog).toBeHidden();
}

/** The exit code of `casewright check` on a folder, and its problems as "label rule". */
export async function checked(folder, ...flags) {
  const { code, stdout } = await runBin(['check', '.', '--json', ...flags], { cwd: folder });
  const problems = JSON.parse(stdout).findings.filter(({ severity }) => severity === 'problem');
  return { code, problems: problems.map(({ label, rule }) => `${label} ${rule}`).sort() };
}
