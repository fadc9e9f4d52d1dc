import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { writeSacm } from '../../shared/model/sacm/write.ts';
import { caseFrom, edited } from '../support/authoring.ts';
import { canvasNode, openDocument } from '../support/canvas.ts';
import { press } from '../support/controls.ts';
import { EVERY_OUTCOME, junit } from '../support/junit.ts';
import { setField } from '../support/kept-case.ts';
import { expectSaved, openFolder } from '../support/opening.ts';
import { REQUIREMENTS } from '../support/reqif.ts';
import { checked, signOff } from '../support/sources.ts';
import { add } from '../support/inspector.ts';
import { goTo, inspector, pick, runCommand } from '../support/workbench.ts';
import { expect, expectAccessible, runBin, test } from './fixtures.ts';

const PUMP = caseFrom(`G: The pump does not overdose.
  A: False alarms are too rare for nurses to ignore an alarm.
  G: The pump stops on an occlusion.
    Solution: Occlusion tests on the bench`);
const GOOD = { 'occlusion.stops': 'passed', 'occlusion.warns': 'passed', 'log.rotates': 'failed' };

function write(folder, path, text) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), text);
  return join(folder, path);
}

async function statusOf(path) {
  const { code, stdout } = await runBin(['status', path, '--json']);
  return { code, counts: JSON.parse(stdout).counts };
}

test('picking tests in a case with no folder offers to save it to one', async ({ workstation }) => {
  const { page, folder } = workstation;
  const dialog = page.getByRole('dialog');
  write(folder, 'results/bench.xml', junit(GOOD));
  await openDocument(page, PUMP);
  await workstation.offerToPicker();
  await goTo(page, 'Sn1');
  await add(page, 'Tests');
  await press(dialog, 'Save to folder');
  await expect(dialog.getByLabel('Location')).toHaveValue('results');
  await dialog.getByRole('checkbox', { name: 'occlusion.stops' }).check();
  await expectAccessible(page);
  await press(dialog, 'Save');
  await expect(inspector(page)).toContainText('Its test passed');
});

test('a test run turns the case red and back, in the app and in CI', async ({ workstation }) => {
  const { page, folder } = workstation;
  const file = write(folder, 'pump.sacm', writeSacm(PUMP));
  const run = (outcomes) => write(folder, 'results/bench.xml', junit(outcomes));
  const dialog = page.getByRole('dialog');
  run(GOOD);
  await openFolder(workstation);
  await goTo(page, 'Sn1');
  await inspector(page).getByLabel('Verdict').selectOption('passed');
  await add(page, 'Tests');
  await expect(dialog.getByLabel('Location')).toHaveValue('results');
  await dialog.getByRole('checkbox', { name: 'log.rotates' }).check();
  await expect(dialog).toContainText('Its test failed');
  await dialog.getByRole('checkbox', { name: 'log.rotates' }).uncheck();
  await dialog.getByLabel('Find tests').fill('Occlusion.');
  await press(dialog, 'Pick all 2');
  await expect(dialog).toContainText('All its 2 tests passed');
  await expectAccessible(page);
  await press(dialog, 'Save');
  await expect(inspector(page).getByRole('textbox', { name: 'Tests' })).toHaveValue('occlusion.*');
  await expect(inspector(page)).toContainText('All its 2 tests passed');
  await goTo(page, 'G1');
  await signOff(page, 'Assessor', 'branch');
  await expect.poll(() => checked(folder, '--require', 'signed')).toEqual({ code: 0, problems: [] });

  run({ ...GOOD, 'occlusion.warns': 'failed' });
  await expect(canvasNode(page, 'Sn1').locator('[data-mark=failed]')).toBeVisible();
  await goTo(page, 'Sn1');
  await expect(inspector(page).getByLabel('Verdict').locator(':checked')).toHaveText('Failed (tests)');
  await expect(inspector(page).getByRole('listitem').filter({ hasText: 'got 3 ml' })).toContainText('occlusion.warns');
  for (const path of [folder, file]) expect(await statusOf(path)).toEqual({ code: 1, counts: { failed: 1 } });
  expect((await runBin(['check', file])).code).toBe(1);
  await page.getByRole('tab', { name: 'Evidence' }).click();
  await expect(page.getByLabel('Verdict of Sn1').locator(':checked')).toHaveText('Failed (tests)');
  const viewer = await page.context().newPage();
  await runBin(['convert', file, '-o', join(folder, 'viewer.html')]);
  await viewer.goto(pathToFileURL(join(folder, 'viewer.html')).href);
  await viewer.getByRole('tab', { name: 'Argument' }).click();
  await goTo(viewer, 'Sn1');
  await expect(inspector(viewer)).toContainText('1 of its 2 tests failed: occlusion.warns');
  await expect(inspector(viewer).getByLabel('Verdict').locator(':checked')).toHaveText('Failed (tests)');
  await viewer.close();

  run({ 'occlusion.stops': 'passed' });
  await expect(page.getByLabel('Verdict of Sn1').locator(':checked')).toHaveText('Passed (tests)');
  expect(await statusOf(file)).toEqual({ code: 0, counts: {} });
  expect((await runBin(['check', folder, '--require', 'signed'])).stdout).toContain(
    'no longer include occlusion.warns',
  );
  run(GOOD);
  expect(await checked(folder, '--require', 'signed')).toEqual({ code: 0, problems: [] });
});

test('field data under an assumption holds, grows stale and is breached', async ({ workstation }) => {
  const { page, folder } = workstation;
  const weeksAgo = (weeks) => new Date(Date.now() - weeks * 7 * 86_400_000).toISOString().slice(0, 10);
  const rates = (values) => values.map((value, at) => `${weeksAgo(values.length - 1 - at)};${value}`);
  const record = (values) => write(folder, 'field.csv', ['Week;False alarms', ...rates(values)].join('\n'));
  const usual = ['1,125', '1,250', '1,375', '1,125', '1,500', '1,250', '1,625', '1,375'];
  const dialog = page.getByRole('dialog');
  write(folder, 'pump.sacm', writeSacm(PUMP));
  record(usual);
  await openFolder(workstation);
  await runCommand(page, 'Link a table in the project folder');
  await pick(page, 'Link a table in the project folder', 'field');
  await press(dialog, /^Add 8 rows/);
  await page.getByRole('tab', { name: 'Argument' }).click();
  await goTo(page, 'A1');
  await runCommand(page, 'Add an indicator');
  await dialog.getByLabel('Threshold').fill('2');
  await dialog.getByLabel('Window').fill('30');
  await expect(dialog).toContainText('may be 1125 or 1.125');
  await dialog.getByLabel('Decimal mark').selectOption(',');
  await expect(dialog).toContainText('is 1.625, which is at most 2');
  await expectAccessible(page);
  await press(dialog, 'Save');
  await expect(inspector(page)).toContainText('Holds');
  await expectSaved(page);
  expect(await statusOf(folder)).toEqual({ code: 0, counts: {} });

  const shiftDays = async (days) => {
    for (const worker of page.workers())
      await worker.evaluate((shift) => {
        const Real = (self.RealDate ??= Date);
        self.Date = new Proxy(Real, {
          construct: (_, args) => (args.length > 0 ? new Real(...args) : new Real(Real.now() + shift)),
        });
      }, days * 86_400_000);
    await page.evaluate(() => dispatchEvent(new Event('focus')));
  };
  await shiftDays(31);
  await expect(canvasNode(page, 'A1').locator('[data-mark=stale]')).toBeVisible();
  await shiftDays(0);

  record([...usual, '2,750']);
  await expect(canvasNode(page, 'G1').locator('[data-mark=status]')).toContainText('1 breached');
  await expect(
    inspector(page)
      .getByRole('img', { name: /threshold of 2/ })
      .locator('.beyond'),
  ).toHaveCount(1);
  expect(await statusOf(folder)).toEqual({ code: 1, counts: { breached: 1 } });
  await press(inspector(page), 'Remove the indicator');
  await expect(dialog).toContainText('No longer open at A1');
  await press(dialog, 'Change anyway');
  await expect(canvasNode(page, 'G1').locator('[data-mark=status]')).toHaveCount(0);
});

test('the command line reads files, and no tests through a link out of the project', async () => {
  const { outputDir } = test.info();
  const read = async (name, text) => {
    const { code, stdout, stderr } = await runBin(['read', write(outputDir, name, text), '--json']);
    return code === 0 ? JSON.parse(stdout) : { code, stderr };
  };
  const { format, rows } = await read('run.xml', EVERY_OUTCOME);
  expect([format, ...rows.map(({ outcome }) => outcome)]).toEqual(['junit', 'passed', 'failed', 'error', 'skipped']);
  expect(await read('list.reqif', REQUIREMENTS)).toMatchObject({ rows: { length: 4 }, relations: { length: 2 } });
  expect(await read('log.csv', 'Log\n\nNo;Hazard\nH1;Overdose')).toMatchObject({
    rows: [{ id: 'H1', text: 'Overdose' }],
  });
  expect(await read('rules.md', 'It stops, and warns.')).toMatchObject({
    format: 'markdown',
    text: 'It stops, and warns.',
  });
  expect(await read('cut.xml', '<testsuite>')).toEqual({ code: 2, stderr: expect.stringContaining('line 1') });

  const tested = edited(PUMP, [setField('Sn1', 'location', 'results'), setField('Sn1', 'tests', 'occlusion.*')]);
  const project = dirname(write(outputDir, 'project/pump.sacm', writeSacm(tested)));
  symlinkSync(dirname(write(outputDir, 'outside/run.xml', junit(GOOD))), join(project, 'results'), 'junction');
  expect(await statusOf(project)).toEqual({ code: 1, counts: { untested: 1 } });
  expect((await checked(project)).code).toBe(1);
});
