import { caseFrom } from '../support/authoring.ts';
import { canvasNode, canvasSettled, diagram, openDocument } from '../support/canvas.ts';
import { openSample } from '../support/opening.ts';
import { add } from '../support/inspector.ts';
import {
  expectSelected,
  goTo,
  inspector,
  outline,
  outlineRow,
  outlineTree,
  pick,
  runCommand,
  showItems,
} from '../support/workbench.ts';
import { expect, expectAccessible, test } from './fixtures.ts';

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

const expectTree = (page, tree) => expect.poll(() => outlineTree(page)).toBe(tree);

async function startCase(page) {
  await page.goto('/');
  await expect(page.getByRole('button', { name: 'New case' })).toBeVisible();
  await runCommand(page, 'New case');
  await expect(page.getByLabel('Name')).toBeFocused();
  await page.keyboard.type('Lift\n');
  await expect(page.getByText('This case has no argument yet')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+Shift+e');
  await write(page, 'g', 'The lift is safe');
}

/** Presses a key that opens a statement in the outline, and writes it. */
async function write(page, key, text) {
  await page.keyboard.press(key);
  await expect(outline(page).getByRole('textbox')).toBeFocused();
  await page.keyboard.insertText(text);
  await page.keyboard.press('Enter');
  await expect(outline(page).getByRole('treeitem', { selected: true })).toContainText(text);
  await expect(outline(page).getByRole('textbox')).toBeHidden();
}

async function press(page, key, thenSelected) {
  await page.keyboard.press(key);
  await expectSelected(page, thenSelected);
}

test('a case of 30 elements is built by keyboard alone, and is there after a reload', async ({ page }) => {
  await startCase(page);
  await write(page, 'Enter', ' for passengers');
  for (const [key, text] of [
    ['c', 'Passenger lift of 8 floors'],
    ['a', 'It is serviced each month'],
  ]) {
    await write(page, key, text);
    // With no wait: the next key must act on the row that this one leads to.
    await page.keyboard.press('ArrowLeft');
  }
  await write(page, 's', 'Argue over each hazard');
  await write(page, 'j', 'The hazards are independent');
  await press(page, 'ArrowLeft', 'S1');

  await page.keyboard.press('e');
  await expect(page.getByRole('alert')).toContainText('a solution cannot go directly under a strategy');
  // Ends the statement that would have been the solution's. Its letters are no shortcuts.
  await page.keyboard.type('Test\n');

  await write(page, 'g', 'Falling is prevented');
  for (const text of ['Crushing is prevented', 'Trapping is brief', 'Fire is survivable', 'Shock is prevented'])
    await write(page, 'ControlOrMeta+Enter', text);
  await press(page, 'u', 'G6');
  await expect(outlineRow(page, 'G6').getByRole('img', { name: 'Undeveloped' })).toBeVisible();
  await page.keyboard.press('Alt+ArrowUp');
  await expectTree(page, 'G1 .C1 .A1 .S1 ..J1 ..G2 ..G3 ..G4 ..G6 ..G5');

  // The rest is typed on the canvas without waiting for anything, as a quick typist would.
  await runCommand(page, 'Go to the diagram');
  for (const hazard of ['G2', 'G3', 'G4', 'G5']) {
    await goTo(page, hazard);
    await page.keyboard.type(`gDesign for ${hazard}\neAnalysis for ${hazard}\n`);
    await page.keyboard.press('ArrowUp');
    await page.keyboard.press('ControlOrMeta+Enter');
    await page.keyboard.type(`Build for ${hazard}\neTest for ${hazard}\n`);
    await expect(outline(page)).toContainText(`Test for ${hazard}`);
  }
  await page.keyboard.type('xThe rig was cold\n');
  await page.keyboard.press('Shift+X');
  await page.keyboard.type('Calibration log\n');
  await expect(outlineRow(page, 'CSn1')).toContainText('Calibration log');
  await goTo(page, 'G7');
  await page.keyboard.type('cRopes of 12 mm\n');
  await expect(outlineRow(page, 'C2')).toContainText('Ropes of 12 mm');
  await page.keyboard.press('l');
  await pick(page, 'Also link under', 'G8');
  await goTo(page, 'G9');
  await page.keyboard.type('aDoors are not forced\n');
  await expect(outlineRow(page, 'A2')).toContainText('Doors are not forced');

  const built = [
    'G1 .C1 .A1 .S1 ..J1',
    '..G2 ...G7 ....C2 ....Sn1 ...G8 ....C2 ....Sn2',
    '..G3 ...G9 ....A2 ....Sn3 ...G10 ....Sn4',
    '..G4 ...G11 ....Sn5 ...G12 ....Sn6',
    '..G6',
    '..G5 ...G13 ....Sn7 ...G14 ....Sn8 .....CG1 ......CSn1',
  ].join(' ');
  expect(new Set(built.match(/\w+/g)).size).toBe(30);
  await expectTree(page, built);
  await page.reload();
  await expectTree(page, built);
  await expect(outlineRow(page, 'G13')).toContainText('Design for G5');
  await expect(outlineRow(page, 'CG1')).toContainText('The rig was cold');
});

test('branches are pasted, moved, copied and deleted, and one undo takes each back', async ({ page }) => {
  await startCase(page);
  await page.evaluate(() =>
    navigator.clipboard.writeText('- Strategy: By hazard\r\n\t- Doors\r\n\t\t- Solution: Door test\r\n\t- Brakes\r\n'),
  );
  await page.keyboard.press('ControlOrMeta+v');
  await expect(page.getByRole('list', { name: 'Preview' }).getByRole('listitem')).toHaveCount(4);
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Add 4 elements' }).click();
  const pasted = 'G1 .S1 ..G2 ...Sn1 ..G3';
  await expectTree(page, pasted);

  await outlineRow(page, 'S1').click();
  await page.keyboard.press('Delete');
  await page.getByRole('radio', { name: 'Keep its children' }).check();
  await expectAccessible(page);
  await page.getByRole('button', { name: 'Delete', exact: true }).click();
  await expectTree(page, 'G1 G2 .Sn1 G3');
  await page.keyboard.press('ControlOrMeta+z');
  await expectTree(page, pasted);

  await outlineRow(page, 'Sn1').dragTo(outlineRow(page, 'G3'));
  await expectTree(page, 'G1 .S1 ..G2 ..G3 ...Sn1');
  await page.keyboard.press('Shift+F10');
  await page.getByRole('menuitem', { name: 'Move', exact: true }).press('ArrowRight');
  await expect(page.getByRole('menu', { name: 'Move' }).getByRole('menuitem').first()).toBeFocused();
  await expectAccessible(page);
  await page.getByRole('menuitem', { name: 'Move under…' }).click();
  await expect(page.getByRole('dialog').getByRole('option')).toHaveText([/G1/, /G2/]);
  await pick(page, 'Move under', 'doors');
  await expectTree(page, pasted);

  await outlineRow(page, 'G2').click();
  await page.keyboard.press('ControlOrMeta+c');
  await expect(page.getByText('Copied 2 elements.')).toBeVisible();
  await outlineRow(page, 'G3').click();
  await page.keyboard.press('ControlOrMeta+v');
  await expectTree(page, `${pasted} ...G4 ....Sn2`);
  await page.keyboard.press('ControlOrMeta+x');
  await expect(page.getByText('Select the new parent of G4')).toBeVisible();
  await outlineRow(page, 'G1').click();
  await page.keyboard.press('ControlOrMeta+v');
  await expectTree(page, `${pasted} .G4 ..Sn2`);
  await page.keyboard.press('Delete');
  await page.getByRole('button', { name: 'Delete', exact: true }).click();
  await expectTree(page, pasted);
});

test('an element is added in one undo, Escape leaves none, and no menu offers what is refused', async ({ page }) => {
  await startCase(page);
  await write(page, 'e', 'Brake test');
  await page.keyboard.press('Shift+F10');
  await page.getByRole('menuitem', { name: 'Add', exact: true }).click();
  await expect(page.getByRole('menuitem', { name: 'Add a sibling' })).toBeVisible();
  await expect(page.getByRole('menuitem', { name: /^Add a (goal|strategy|solution)/ })).toHaveCount(0);
  await page.getByRole('menuitem', { name: 'Add a sibling' }).click();
  await expectTree(page, 'G1 .Sn1 .Sn2');
  await expect(outline(page).getByRole('textbox')).toBeFocused();
  await press(page, 'Escape', 'Sn1');
  await expectTree(page, 'G1 .Sn1');

  await diagram(page).press('c');
  await expectSelected(page, 'C1');
  await expect(page.getByLabel('Edit in place')).toBeFocused();
  await press(page, 'Escape', 'Sn1');
  await expectTree(page, 'G1 .Sn1');
  await page.keyboard.press('ControlOrMeta+z');
  await expectTree(page, 'G1');
});

test('links are challenged and given claim points, and modules cite each other', async ({ page }) => {
  const pane = inspector(page);
  await openSample(page);
  await outlineRow(page, 'Sn4').click();
  await expectSelected(page, 'Sn4');
  await expect(pane.getByRole('button', { name: /C1.*from G1/ })).toBeVisible();

  await page.keyboard.press('k');
  await expect(pane.getByRole('heading', { level: 2 })).toHaveText('Link: Supported by');
  await page.keyboard.press('p');
  await pane.getByLabel('Text of ACP2').fill('The test was witnessed');
  await pane.getByLabel('Text of ACP2').press('Enter');
  await expect(pane.getByText('Not argued yet')).toBeHidden();
  await outline(page).focus();
  await write(page, 'x', 'Only new sets were tested');
  await page.keyboard.press('k');
  await expect(pane.getByRole('heading', { level: 2 })).toHaveText('Link: Challenge');
  await write(page, 'Shift+X', 'Sets are used once');
  await add(page, 'Mark', 'Defeated');
  await expect(pane.getByRole('checkbox', { name: 'Defeated' })).toBeChecked();
  await expect(outlineRow(page, 'CSn1').getByRole('img', { name: 'Defeated' })).toBeVisible();

  await outlineRow(page, 'S2').click();
  await page.keyboard.press('u');
  await page.keyboard.press('Shift+U');
  await expect(pane.getByRole('checkbox', { checked: true })).toHaveCount(2);
  await page.keyboard.press('p');
  await pane.getByRole('button', { name: 'Make a confidence argument' }).click();
  await page.getByLabel('Edit in place').fill('The fault tree is complete');
  await page.keyboard.press('Enter');
  await expectSelected(page, 'G24');

  await runCommand(page, 'Add a module');
  await page.getByRole('dialog').getByLabel('Name').fill('Giving set');
  await page.keyboard.press('Enter');
  await page.getByLabel('Edit in place').fill('The set can be primed');
  await page.keyboard.press('Enter');
  await expect(pane).toContainText('The set can be primed');
  await goTo(page, 'G13');
  await runCommand(page, 'Add an away goal');
  await pick(page, 'Cite a goal of another module', 'primed');
  await expect(pane).toContainText('Stands for G25 in the module “Giving set”');
  await pane.getByRole('button', { name: 'Follow' }).click();
  await expectSelected(page, 'G25');
  await expect(pane.getByRole('button', { name: /G26.*Cited in Pump/ })).toBeVisible();
});

test('a deletion that hides something open is asked about first', async ({ page }) => {
  await openSample(page);
  await goTo(page, 'G13');
  await outlineRow(page, 'G13').click();
  await page.keyboard.press('Delete');
  const question = page.getByRole('dialog', { name: 'Delete anyway?' });
  await expect(question).toContainText('G13 goes while it is still open');
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await expect(question).toBeHidden();
  await outlineRow(page, 'G13').click();
  await page.keyboard.press('Delete');
  await question.getByRole('button', { name: 'Delete anyway' }).click();
  await expect(outlineRow(page, 'G13')).toBeHidden();

  await goTo(page, 'G3');
  await outlineRow(page, 'G3').click();
  await page.keyboard.press('Delete');
  await expect(page.getByRole('list', { name: 'Consequences' })).toContainText('Claim point ACP1 is removed.');
  await page.getByRole('button', { name: 'Delete', exact: true }).click();
  await expect(outlineRow(page, 'G3')).toBeHidden();
});

test('typing for an element that was refused changes nothing, and the menu pastes what is on the clipboard', async ({
  page,
}) => {
  await openSample(page);
  await outlineRow(page, 'A2').click();
  await page.keyboard.press('g');
  await expect(page.getByText('nothing can go under an assumption')).toBeVisible();
  await page.keyboard.type('audited\n');
  await write(page, 'j', 'It is audited');
  expect(await outlineTree(page)).toContain('.....G6 ......A2 ......J4 ......Sn5 .....G7');
  await expect(outlineRow(page, 'A2')).toContainText('The hospital pharmacy works correctly.');

  await outlineRow(page, 'G5').click();
  await page.keyboard.press('ControlOrMeta+c');
  await expect(page.getByText('Copied 2 elements.')).toBeVisible();
  await page.evaluate(() => navigator.clipboard.writeText('From another program'));
  await outlineRow(page, 'G2').click({ button: 'right' });
  await page.getByRole('menuitem', { name: 'Paste' }).click();
  await expect(page.getByRole('list', { name: 'Preview' })).toHaveText('From another program');
});

test('a double click on a button is one act', async ({ page }) => {
  await startCase(page);
  await write(page, 'g', 'Doors');
  await write(page, 'ControlOrMeta+Enter', 'Brakes');
  const fixes = (await showItems(page)).getByRole('button', { name: 'Mark undeveloped' });
  await expect(fixes).toHaveCount(2);
  await fixes.first().click();
  await expect(fixes).toHaveCount(1);
  // The second half of the double click, which lands on the next row's button.
  await fixes.hover();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await page.keyboard.press('ControlOrMeta+z');
  await expect(fixes).toHaveCount(2);
});

test('a branch that is pasted far from the view comes into it', async ({ page }) => {
  const goals = Array.from({ length: 40 }, (_, index) => `  Hazard ${index + 1} is controlled`);
  await page.goto('/');
  await openDocument(page, caseFrom(['The lift is safe', ...goals].join('\n')));
  await outlineRow(page, 'G2').click();
  await page.keyboard.press('ControlOrMeta+c');
  await expect(page.getByText('Copied 1 element.')).toBeVisible();
  await outlineRow(page, 'G1').click();
  await canvasSettled(page);
  await expect(canvasNode(page, 'G41')).not.toBeInViewport();
  await page.keyboard.press('ControlOrMeta+v');
  await expectSelected(page, 'G42');
  await expect(canvasNode(page, 'G42').locator('[data-shape]')).toBeInViewport();
});
