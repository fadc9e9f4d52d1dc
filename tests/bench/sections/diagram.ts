import { boxCount, canvasSettled, diagram } from '../../support/canvas.ts';
import { press } from '../../support/controls.ts';
import { stockElk } from '../baselines.ts';
import { heldMegabytes, mainThreadTime } from '../devtools.ts';
import { count, median } from '../figures.ts';
import { timeOpening, timeUntil } from '../stopwatch.ts';

export const title = 'The diagram, at 10,000 elements';

const FRAMES = 120;
const PIXELS_A_FRAME = 24;
/** Presses of the minus key from 100%. Each divides the zoom by 1.3. */
const ZOOM_STEPS = [0, 2, 4, 6, 9, 14];

async function timeUnfolding(page) {
  const folded = `.canvas:not([data-boxes="${await boxCount(page)}"])`;
  const time = await timeUntil(page, 'click', [folded], () => press(page, 'Unfold all'));
  await canvasSettled(page);
  return time;
}

/** One wheel event a frame, out to the side and back. */
async function panningCost(page) {
  const pan = (surface, [frames, pixels]) =>
    new Promise((done) => {
      let frame = 0;
      const step = () => {
        const deltaX = frame < frames / 2 ? pixels : -pixels;
        surface.dispatchEvent(new WheelEvent('wheel', { deltaX, cancelable: true }));
        requestAnimationFrame(++frame < frames ? step : done);
      };
      step();
    });
  await canvasSettled(page);
  return (await mainThreadTime(page, () => diagram(page).evaluate(pan, [FRAMES, PIXELS_A_FRAME]))) / FRAMES;
}

async function panningFigures(page) {
  const figures = [];
  const measureAt = async (zoom) =>
    figures.push({
      name: `Main thread a frame, panning ${zoom}`,
      value: await panningCost(page),
      unit: 'ms',
      atMost: 8,
    });
  // The wide middle rows are the costly ones, so the view starts in one.
  await diagram(page).focus();
  for (let row = 0; row < 12; row++) await page.keyboard.press('ArrowDown');
  for (const steps of ZOOM_STEPS) {
    await page.keyboard.press('1');
    for (let step = 0; step < steps; step++) await page.keyboard.press('-');
    await measureAt(`at ${await page.locator('.canvas-zoom').textContent()}`);
  }
  await press(page, 'Zoom to fit');
  await measureAt('with all in view');
  return figures;
}

export async function measure(bench) {
  const path = bench.caseFile(10_000);
  const elk = await bench.withPage((page) => stockElk(page, path));
  const [unfoldings, figures] = [[], []];
  for (let round = 0; round < 3; round++) {
    await bench.withPage(async (page) => {
      await timeOpening(page, path);
      unfoldings.push(await timeUnfolding(page));
      if (round > 0) return;
      figures.push(...(await panningFigures(page)));
      figures.push({
        name: `Heap of page and workers, ${count(await boxCount(page))} boxes unfolded`,
        value: await heldMegabytes(page),
        unit: 'MB',
        atMost: 300,
      });
    });
  }
  return [
    { name: 'Stock ELK layered on the whole graph', value: elk, unit: 'ms' },
    { name: 'Unfold all', value: median(unfoldings), unit: 'ms' },
    { name: 'Unfold all against stock ELK', value: median(unfoldings) / elk, unit: '×', atMost: 0.05 },
    ...figures,
  ];
}
