import { text } from 'node:stream/consumers';
import { canvasNode, selectedNode } from '../support/canvas.ts';
import { openSample } from '../support/opening.ts';
import { add } from '../support/inspector.ts';
import { expectSelected, goTo, inspector, outlineRow, pick, runCommand, showItems } from '../support/workbench.ts';
import { expect, expectAccessible, test } from './fixtures.ts';

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });
test.beforeEach(({ page }) => openSample(page));

async function enter(field, text) {
  await field.fill(text);
  await field.press('Enter');
}

test('a term is defined from a selection and marked, and evidence is recorded in the register', async ({ page }) => {
  const pane = inspector(page);
  await goTo(page, 'G16');
  await pane.getByRole('button', { name: 'Edit the statement' }).click();
  await pane.getByLabel('Statement', { exact: true }).press('ControlOrMeta+Home');
  const keys = [
    ...Array('A separate '.length).fill('ArrowRight'),
    ...Array('watchdog'.length).fill('Shift+ArrowRight'),
  ];
  for (const key of keys) await page.keyboard.press(key);
  await pane.getByRole('button', { name: 'Define as a term' }).click();
  const dialog = page.getByRole('dialog', { name: 'Define a term' });
  await expect(dialog.getByLabel('Term', { exact: true })).toHaveValue('watchdog');
  await dialog.getByLabel('Definition').fill('A circuit that <b>checks</b> the processor.');
  await dialog.getByLabel('Reference').fill('https://example.org/watchdog');
  await dialog.getByRole('button', { name: 'New category' }).click();
  await enter(page.getByRole('dialog', { name: 'Add a category' }).getByLabel('Name'), 'Electronics');
  await dialog.getByRole('checkbox', { name: 'Electronics' }).check();
  await dialog.getByRole('button', { name: 'Choose an element' }).click();
  await pick(page, 'Where the term comes from', 'C4');
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Save' }).click();
  await pane.locator('.term').hover();
  await expect(page.getByRole('tooltip')).toHaveText('watchdog A circuit that <b>checks</b> the processor.');

  await page.getByRole('tab', { name: 'Glossary' }).click();
  const term = page.getByRole('row', { name: /^watchdog/ });
  await expect(term.getByRole('cell')).toHaveText([/A circuit/, 'Electronics', /example.org.*From C4/, '1', '']);
  await term.getByRole('button', { name: 'Edit watchdog' }).click();
  await enter(page.getByLabel('Term', { exact: true }), 'watchdog timer');
  await expect(term).toContainText('Unused');
  await term.getByRole('button', { name: 'Delete watchdog timer' }).click();
  await expect(term).toBeHidden();

  await page.getByRole('tab', { name: 'Evidence' }).click();
  await expect(page.getByRole('row', { name: /^Sn6/ }).getByRole('button')).toHaveText(['Sn6', 'G9', 'G12']);
  await page.getByLabel('Filter evidence').fill('usability');
  await expect(page.getByRole('rowheader')).toHaveCount(1);
  await enter(page.getByLabel('Location of Sn5'), 'javascript:alert(1)');
  await page.getByLabel('Owner of Sn5').fill('Usability lead');
  await page.getByRole('tab', { name: 'Why it is sufficient' }).click();
  await page.getByLabel('Limitations of Sn5').fill('Day shifts only');
  await page.getByRole('button', { name: 'Sn5', exact: true }).click();
  await expect(pane.getByLabel('Limitations')).toHaveValue('Day shifts only');

  await page.reload();
  await outlineRow(page, 'Sn5').click();
  await expect(pane.getByLabel('Owner')).toHaveValue('Usability lead');
  await expect(pane.getByLabel('Location')).toHaveValue('javascript:alert(1)');
  await expect(pane.getByRole('link')).toHaveCount(0);
});

test('a field is added and checked in the inspector, and a change of evidence lapses its sign-off', async ({
  page,
}) => {
  const pane = inspector(page);
  await goTo(page, 'Sn4');
  await add(page, 'Sign-off');
  await enter(page.getByLabel('Reviewer'), 'Assessor');
  await expect(pane.getByText('Approved', { exact: true }).last()).toBeVisible();

  await add(page, 'Field', 'Note');
  await expect(pane.getByLabel('Note', { exact: true })).toBeFocused();
  await enter(pane.getByLabel('Date'), '31/02/2026');
  await expect(pane.getByText('is not a date')).toBeVisible();
  await pane.getByLabel('Date').press('Escape');

  await pane.getByLabel('Verdict').selectOption('Planned');
  await expect(pane.getByText('The verdict of Sn4 was changed.')).toBeVisible();
  await enter(pane.getByLabel('Result'), 'Failed in the second run');
  await expect(pane.getByText('Its result says failed')).toBeVisible();
  await runCommand(page, 'Set the verdict: withdrawn');
  await expect(pane.getByLabel('Verdict')).toHaveValue('withdrawn');
});

test('a case is searched and translated in any language, and a link leads to its element', async ({ page }) => {
  const pane = inspector(page);
  await page.keyboard.press('/');
  await page.keyboard.insertText('ﾊﾞｯﾃﾘｰ');
  await expect(page.getByRole('listbox').getByRole('option')).toHaveText([/G10.*バッテリーでポンプ/, /Sn7/]);
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await expectSelected(page, 'G10');

  await page.getByRole('button', { name: 'Language: English' }).click();
  await page.getByRole('menuitemcheckbox', { name: 'Japanese' }).click();
  await expect(canvasNode(page, 'G10')).toHaveAccessibleName(/商用電源の喪失後/);
  await pane.getByRole('button', { name: 'Edit the statement' }).click();
  await enter(pane.getByLabel('Statement', { exact: true }), 'The battery runs the pump for 8 hours.');
  await expect(pane).toContainText('Review: the primary text changed');

  await runCommand(page, 'Translate side by side');
  await page.getByRole('tab', { name: 'To review 1' }).click();
  await enter(page.getByLabel('G10 in Japanese'), 'バッテリーでポンプが8時間動作する。');
  await expect(page.getByText('No translation is waiting for review')).toBeVisible();
  await runCommand(page, 'Add a language');
  await pick(page, 'Add a language', 'German');
  await enter(page.getByLabel('G10 in German'), 'Der Akku hält 8 Stunden.');
  await goTo(page, 'G10');
  await expect(canvasNode(page, 'G10')).toHaveAccessibleName(/Der Akku hält/);
  await expect(pane.locator('.statement')).toHaveText('The battery runs the pump for 8 hours.');
  await expect(pane.getByLabel('Japanese')).toHaveValue('バッテリーでポンプが8時間動作する。');

  await runCommand(page, 'Copy a link to this element');
  await expect(page.getByText('Link copied')).toBeVisible();
  const link = await page.evaluate(() => navigator.clipboard.readText());
  await runCommand(page, 'New argument file');
  await enter(page.getByRole('dialog').getByLabel('Name'), 'Charger');
  await expect(outlineRow(page, 'S1')).toBeHidden();
  await page.goto('about:blank');
  await page.goto(link);
  await expectSelected(page, 'G10');
  await page.goto('/#element=G99');
  await expect(page.getByText('This link is to “G99”')).toBeVisible();
});

test('a thread is signed, answered and resolved, follows its element and leaves the argument alone', async ({
  page,
}) => {
  const pane = inspector(page);
  const argument = async () => {
    const download = page.waitForEvent('download');
    await runCommand(page, 'Download as SACM');
    return text(await (await download).createReadStream());
  };
  const before = await argument();
  await goTo(page, 'G5');
  await add(page, 'Comment');
  await expect(pane.getByLabel('Add a comment')).toBeFocused();
  await pane.getByLabel('Add a comment').fill('Which door?');
  await page.keyboard.press('ControlOrMeta+Enter');
  await enter(page.getByRole('textbox', { name: 'Your name' }), 'Assessor');
  const thread = pane.getByRole('article');
  await thread.getByLabel('Reply').fill('The front one');
  await thread.getByRole('button', { name: 'Reply' }).click();
  await expect(thread.locator('.comment')).toHaveText([/Assessor.*Which door\?/, /Assessor.*The front one/]);
  await thread.getByRole('button', { name: 'Comment actions' }).first().click();
  await page.getByRole('menuitem', { name: 'Edit' }).click();
  await page.getByRole('dialog').getByRole('textbox').fill('Which of the doors?');
  await page.keyboard.press('ControlOrMeta+Enter');
  await thread.getByRole('button', { name: 'Comment actions' }).last().click();
  await page.getByRole('menuitem', { name: 'Delete' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(thread.locator('.comment')).toHaveText([/edited.*Which of the doors\?/]);
  expect(await argument()).toBe(before);

  await runCommand(page, 'Move under');
  await pick(page, 'Move under', 'G4');
  await pane.getByText('Advanced').click();
  await enter(pane.getByLabel('Label', { exact: true }), 'G50');
  await expectSelected(page, 'G50');
  await page.reload();
  const listed = await showItems(page, 'Comments 1');
  await listed.getByRole('button', { name: /^G50/ }).click();
  await expect(canvasNode(page, 'G50').locator('[data-mark=comment]')).toBeVisible();
  await expectAccessible(page);
  await listed.getByRole('button', { name: 'Resolve' }).click();
  await expect(listed).toContainText('No unresolved comments');
  await expect(thread).toContainText('Resolved by Assessor');
});

test('the language of the case is set, and undone', async ({ page }) => {
  await page.getByRole('button', { name: 'Language: English' }).click();
  await page.getByRole('menuitem', { name: 'Set the language of the case' }).click();
  await pick(page, 'Language of the case', 'German');
  await expect(page.getByRole('button', { name: 'Language: German' })).toBeVisible();
  await expect(page.getByRole('application')).toHaveAttribute('lang', 'de');
  await goTo(page, 'G10');
  await expect(inspector(page).locator('.statement')).toHaveAttribute('lang', 'de');
  await runCommand(page, 'Undo');
  await expect(page.getByRole('button', { name: 'Language: English' })).toBeVisible();
});

test('a term is shown as a context, which follows its definition', async ({ page }) => {
  await runCommand(page, 'Define a term');
  const dialog = page.getByRole('dialog', { name: 'Define a term' });
  await dialog.getByLabel('Term', { exact: true }).fill('watchdog');
  await dialog.getByLabel('Definition').fill('A circuit');
  await dialog.getByRole('button', { name: 'Save' }).click();
  await expect(dialog).toBeHidden();
  await goTo(page, 'G16');
  await add(page, 'Context', 'Add a term as context…');
  await pick(page, 'Add a term as context', 'watchdog');
  await expect(selectedNode(page)).toHaveAccessibleName(/watchdog: A circuit/);

  await page.getByRole('tab', { name: 'Glossary' }).click();
  await page.getByRole('button', { name: 'Edit watchdog' }).click();
  await page.getByLabel('Definition').fill('A timer');
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('dialog', { name: /term/ })).toBeHidden();
  await page.getByRole('tab', { name: 'Argument' }).click();
  await expect(selectedNode(page)).toHaveAccessibleName(/watchdog: A timer/);
});
