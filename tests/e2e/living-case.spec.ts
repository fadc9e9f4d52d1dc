import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { workbook } from '../shared/exchange/formats/support.ts';
import { canvasNode } from '../support/canvas.ts';
import { button, downloaded, press } from '../support/controls.ts';
import { junit } from '../support/junit.ts';
import { expectSaved, openSample } from '../support/opening.ts';
import { card, headline, listed, openOverview } from '../support/overview.ts';
import { checked } from '../support/sources.ts';
import { expectSelected, goTo, outline, pick, runCommand } from '../support/workbench.ts';
import { expect, runBin, test } from './fixtures.ts';

test.use({ bridge: false });

const HAZARDS = [
  ['Hazard log of the goods lift'],
  [],
  ['Hazard ID', 'Description', 'Severity'],
  ['H-1', 'The car falls', 'Catastrophic'],
  ['H-2', 'The doors crush a hand', 'Critical'],
];

async function statusInCi({ page, folder }) {
  await expectSaved(page);
  const [status, check] = await Promise.all([runBin(['status', folder, '--json']), checked(folder)]);
  return { counts: JSON.parse(status.stdout).counts, codes: [status.code, check.code] };
}

async function saveToFolder(workstation) {
  await workstation.offerToPicker();
  await runCommand(workstation.page, 'Save to folder');
  await expectSaved(workstation.page);
}

test('a hazard log from Excel and test runs decide what is open, in the Overview and in CI', async ({
  workstation,
}) => {
  const { page, folder } = workstation;
  const dialog = page.getByRole('dialog');
  const saveLog = (...more) => writeFileSync(join(folder, 'hazards.xlsx'), workbook({ Log: [...HAZARDS, ...more] }));
  const runTests = (doors) =>
    writeFileSync(join(folder, 'rig.xml'), junit({ 'brake.holds': 'passed', 'doors.reopen': doors }));
  const expectClear = async () => {
    await expect(headline(page)).toHaveAttribute('data-tone', 'success');
    expect(await statusInCi(workstation)).toEqual({ counts: {}, codes: [0, 0] });
  };

  await test.step('a new case is saved beside the hazard log', async () => {
    saveLog();
    await press(page, /^New case/);
    await page.getByLabel('Name').fill('Goods lift');
    await page.keyboard.press('Enter');
    await press(page.getByRole('main'), 'Add the top goal');
    await page.keyboard.type('The goods lift is acceptably safe.\n');
    await expect(outline(page)).toContainText('acceptably safe');
    await saveToFolder(workstation);
  });

  await test.step('the hazard log becomes goals', async () => {
    await page.getByRole('tab', { name: 'Tables' }).click();
    await press(page, 'Link a file in the project folder');
    await pick(page, 'Link a table in the project folder', 'hazards');
    await press(dialog, 'Add 2 rows');
    await press(page, 'Make goals…');
    await dialog.getByRole('radio', { name: /G1/ }).check();
    await press(dialog, 'Make 2 goals');
    await openOverview(page);
    await expect(button(card(page, 'Coverage of tables'), 'Undeveloped: 2')).toBeVisible();
  });

  await test.step('with passing tests beneath each goal, nothing is open', async () => {
    runTests('passed');
    for (const [goal, solution, name] of [
      ['G2', 'Sn1', 'brake.holds'],
      ['G3', 'Sn2', 'doors.reopen'],
    ]) {
      await goTo(page, goal);
      await page.keyboard.type(`eRig test for ${goal}\n`);
      await expect(outline(page)).toContainText(`Rig test for ${goal}`);
      await expectSelected(page, solution);
      await runCommand(page, 'Pick the tests that decide the verdict');
      await dialog.getByLabel('Location').fill('rig.xml');
      await dialog.getByRole('checkbox', { name }).check();
      await press(dialog, 'Save');
      await expect(dialog).toBeHidden();
    }
    await openOverview(page);
    await expectClear();
  });

  await test.step('a failing run turns the Overview and CI red, and a passing one turns them back', async () => {
    runTests('failed');
    await expect(headline(page)).toHaveAttribute('data-tone', 'danger');
    await press(card(page, 'Evidence by verdict'), 'Failed: 1');
    await expect(listed(page)).toHaveText([/^Sn2.*doors\.reopen/]);
    expect(await statusInCi(workstation)).toEqual({ counts: { failed: 1 }, codes: [1, 1] });
    runTests('passed');
    await expectClear();
  });

  await test.step('a hazard added to the file opens the top goal', async () => {
    saveLog(['H-3', 'A person is trapped', 'Marginal']);
    await expect(headline(page)).toContainText('1 uncovered row');
    expect(await statusInCi(workstation)).toEqual({ counts: { uncovered: 1 }, codes: [1, 1] });
    await press(card(page, 'Coverage of tables'), 'Not yet claimed: 1');
    await expect(page.getByRole('region', { name: 'Rows' }).getByRole('rowheader')).toHaveText(['H-3']);
    await goTo(page, 'G1');
    await expect(canvasNode(page, 'G1').locator('[data-mark=status]')).toContainText('1 open');
  });
});

test('the sample lives with no folder, and goes on living in one', async ({ workstation }) => {
  const { page, folder } = workstation;
  await openSample(page);
  await openOverview(page);
  await expect(headline(page)).toContainText('1 failed, 1 challenged, 3 uncovered rows');
  await page.reload();
  await expect(headline(page)).toContainText('1 failed, 1 challenged, 3 uncovered rows');

  await test.step('its tests are offered for picking', async () => {
    await goTo(page, 'Sn9');
    await press(page, 'Pick tests…');
    await expect(page.getByRole('dialog').getByRole('checkbox')).toHaveCount(6);
    await press(page.getByRole('dialog'), 'Cancel');
    await openOverview(page);
  });

  await test.step('its viewer has the same Overview', async () => {
    await press(page, 'Share');
    await page.getByRole('checkbox', { name: /trace matrix/i }).check();
    const file = await downloaded(page, () => press(page, 'Download the viewer'));
    const viewer = await page.context().newPage();
    await viewer.goto(pathToFileURL(file).href);
    await openOverview(viewer);
    await expect(headline(viewer)).toHaveText(await headline(page).textContent());
    await expect(card(viewer, 'Open over baselines').getByRole('listitem')).toHaveText([
      /^16\d{4}-/,
      /^12\d{4}-/,
      /^7\d{4}-/,
      '7This version',
    ]);
    expect(readFileSync(file, 'utf8')).not.toContain('Design review');
    await press(card(viewer, 'Coverage of tables'), 'Not yet claimed: 1');
    await expect(viewer.getByRole('row', { name: /^H\d/ })).toHaveText([/^H5/]);
    await viewer.close();
    await page.keyboard.press('Escape');
  });

  // The run below must show with no help from a watch on the folder, or from a focus of the window.
  for (const worker of page.workers()) await worker.evaluate(() => delete globalThis.FileSystemObserver);
  await saveToFolder(workstation);
  await expect.poll(() => readdirSync(folder)).toEqual(expect.arrayContaining(['hazard-log.csv', 'test-runs']));
  await expect
    .poll(async () => (await statusInCi(workstation)).counts)
    .toEqual({ failed: 1, challenged: 1, uncovered: 3, unsupported: 1, undeveloped: 1 });
  const run = join(folder, 'test-runs/software.xml');
  writeFileSync(
    run,
    readFileSync(run, 'utf8')
      .replace(/<failure .*\/>/, '')
      .replaceAll('failures="1"', 'failures="0"'),
  );
  await expect(headline(page)).toContainText(/^6 open items/);
});
