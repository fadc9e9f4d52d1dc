import { unzipSync } from 'fflate';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { acceptProposal } from '../support/changes.ts';
import { press } from '../support/controls.ts';
import { openFiles, openFolder } from '../support/opening.ts';
import { expectStatement } from '../support/project.ts';
import { findingCard } from '../support/reviewing.ts';
import { allowWorkerCalls, callWorker } from '../support/worker-calls.ts';
import { goTo, inspector } from '../support/workbench.ts';
import { dropOnPage, expect, test } from './fixtures.ts';

// One project as version 1 stored it, in three places.

const fixture = (name) => fileURLToPath(new URL(`../stored-formats/1/${name}`, import.meta.url));

/** Runs at the app's origin before the app has, and uses none of its code. */
async function loadBrowserData({ localStorage: items, version, stores }) {
  Object.assign(localStorage, items);
  const request = indexedDB.open('casewright', version);
  request.onupgradeneeded = () => {
    for (const { name, keyPath, rows } of stores) {
      const store = request.result.createObjectStore(name, { keyPath });
      for (const row of rows) store.add(row.file?.blob ? { ...row, file: new Blob([row.file.blob]) } : row);
    }
  };
  await new Promise((resolve, reject) => Object.assign(request, { onsuccess: resolve, onerror: reject }));
  request.result.close();
}

async function expectWhole(page) {
  await expectStatement(page, 'G4', 'The pump delivers within 3% of the set rate.');
  await expect(inspector(page)).toContainText('Which rates were measured?');
  await goTo(page, 'G5');
  await expect(inspector(page).getByRole('blockquote')).toHaveText('1.1 The clamp shall close when the door opens.');
  await expect(inspector(page).getByText('Verified', { exact: true })).toBeVisible();
  await expect(inspector(page).getByRole('listitem').filter({ hasText: 'Assessor' })).toContainText('Approved');
  await goTo(page, 'G17');
  await expect(findingCard(page, 'CL.2').locator('mark')).toHaveText('secure and reliable');

  const call = (...args) => callWorker(page, ...args);
  const [model] = await call('models', 'list');
  expect(JSON.stringify(await call('models', 'elements', model.id, 'IfcDoor', '', 0))).toContain('Ward door');
  expect(await call('history', 'baselines')).toMatchObject([{ name: 'Issue 1' }]);
  expect(await call('history', 'damage')).toBeNull();

  await press(page, 'Redo');
  await expectStatement(page, 'G12', 'A wording that was undone.');
  await acceptProposal(page, 'Automatic priming');
  const { text } = await call('project', 'download');
  expect(text).toContain('Priming by hand leaves no air.');
  expect(text).toContain('Automatic priming leaves no air.');
}

test("version 1 of the browser's data opens whole, and takes a reader's findings", async ({ page, context }) => {
  await allowWorkerCalls(context);
  await page.goto('/icon-192.png');
  await page.evaluate(loadBrowserData, JSON.parse(readFileSync(fixture('browser.json'), 'utf8')));
  await page.goto('/');
  await expectWhole(page);
  await dropOnPage(page, fixture('findings.json'));
  await goTo(page, 'G13');
  await expect(inspector(page)).toContainText('When will this be developed?');
});

test('version 1 of a backup opens whole', async ({ page, context }) => {
  await allowWorkerCalls(context);
  await openFiles(page, fixture('backup.zip'));
  await expectWhole(page);
});

test.describe('without the host', () => {
  test.use({ bridge: false });

  test('version 1 of a project folder opens whole', async ({ workstation }) => {
    for (const [path, bytes] of Object.entries(unzipSync(readFileSync(fixture('folder.zip'))))) {
      mkdirSync(dirname(join(workstation.folder, path)), { recursive: true });
      writeFileSync(join(workstation.folder, path), bytes);
    }
    await allowWorkerCalls(workstation.context);
    await workstation.page.reload();
    await openFolder(workstation);
    await expectWhole(workstation.page);
  });
});
