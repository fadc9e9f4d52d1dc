import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { canvasSettled, diagram, selectedNode } from '../../support/canvas.ts';
import { expectSaved } from '../../support/opening.ts';
import { allowWorkerCalls } from '../../support/worker-calls.ts';
import { count, median, percentile } from '../figures.ts';
import { timeOpening, timeUntil } from '../stopwatch.ts';

export const title = 'A durable edit, in a linked folder';

const ROUNDS = 10;
/** A save starts this long after an edit. */
const SAVE_DELAY_MS = 300;

const SELECTED = '.canvas-node[data-selected=box]';
const PROBLEM = `${SELECTED} [data-mark=problem]`;

/** Four edits of the selected goal, which has support. `ready` is awaited just before the key that is timed. */
async function editRound(page, round, ready) {
  const timeKey = async (key, ...selectors) =>
    timeUntil(page, 'keydown', selectors, () => ready().then(() => page.keyboard.press(key)));
  const times = [await timeKey('u', PROBLEM), await timeKey('u', `${SELECTED}:not(:has([data-mark=problem]))`)];

  const words = `The pump stops within ${round + 2} seconds${' of a fault'.repeat(round % 4)}.`;
  await page.keyboard.press('F2');
  await page.keyboard.insertText(words);
  times.push(await timeKey('Enter', `${SELECTED}[aria-label*="${words}"]`));

  const label = await selectedNode(page).getAttribute('data-label');
  times.push(await timeKey('c', `${SELECTED}[data-kind=context]`));
  await page.keyboard.press('Escape');
  await page.keyboard.press('ControlOrMeta+z');
  await page.locator(`.canvas-node[data-label=${label}]`).click();
  return times;
}

async function timeEdits(bench, page, size) {
  const folder = bench.scratchFolder();
  copyFileSync(bench.caseFile(size), join(folder, 'case.sacm'));
  await timeOpening(page, folder);
  // The top goal is the costliest: what is open beneath it is the whole case's.
  await diagram(page).focus();
  await page.keyboard.press('ArrowDown');

  const atRest = () => expectSaved(page).then(() => canvasSettled(page));
  let turn = 0;
  const whileSaving = async () => {
    await atRest();
    await page.evaluate(
      async (wait) => {
        await window.callWorker('edit', 'apply', [
          { type: 'UpdateElementText', element: { id: 'G5' }, new_value: `The pump has run for ${wait} hours.` },
        ]);
        await new Promise((resolve) => setTimeout(resolve, wait));
      },
      SAVE_DELAY_MS - 10 + 3 * turn++,
    );
  };
  const times = { resting: [], saving: [] };
  for (let round = 0; round < ROUNDS; round++) times.resting.push(...(await editRound(page, round, atRest)));
  for (let round = 0; round < ROUNDS; round++) times.saving.push(...(await editRound(page, round, whileSaving)));
  return times;
}

export async function measure(bench) {
  const at = (size) =>
    bench.withPage(async (page) => {
      await allowWorkerCalls(page.context());
      return timeEdits(bench, page, size);
    });
  const times = { 1000: await at(1000), 10_000: await at(10_000) };
  return Object.entries({ resting: 'Edit', saving: 'Edit during a save' }).flatMap(([mode, name]) => [
    ...[1000, 10_000].flatMap((size) => [
      { name: `${name}, ${count(size)} elements, median`, value: median(times[size][mode]), unit: 'ms' },
      {
        name: `${name}, ${count(size)} elements, p95`,
        value: percentile(times[size][mode], 0.95),
        unit: 'ms',
        atMost: size === 10_000 ? 50 : undefined,
      },
    ]),
    {
      name: `${name}, 10,000 against 1,000, medians`,
      value: median(times[10_000][mode]) / median(times[1000][mode]),
      unit: '×',
      atMost: 2,
    },
  ]);
}
