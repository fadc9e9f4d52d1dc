import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { runBin } from '../../support/bin.ts';
import { median } from '../figures.ts';
import { timeOpening } from '../stopwatch.ts';

export const title = 'The viewer';

const ROUNDS = 3;

/** Milliseconds from the start of the navigation to the end of the first frame that has the picture. */
async function timeViewer(page, path) {
  await page.addInitScript(() => {
    window.stopwatch = new Promise((resolve) => {
      const observer = new MutationObserver(() => {
        if (!document.querySelector('.canvas-node [data-line=statement]')) return;
        observer.disconnect();
        requestAnimationFrame(() =>
          scheduler.postTask(() => resolve(performance.now()), { priority: 'user-blocking' }),
        );
      });
      observer.observe(document, { subtree: true, childList: true });
    });
  });
  await page.goto(pathToFileURL(path).href);
  return page.evaluate(() => window.stopwatch);
}

export async function measure(bench) {
  const [sacm, html] = [bench.caseFile(10_000), join(bench.scratchFolder(), 'viewer.html')];
  await runBin(['convert', sacm, '-o', html]);
  const file = readFileSync(html, 'utf8');
  const data = Buffer.byteLength(/<script id="edition"[^>]*>(.*?)<\/script>/s.exec(file)[1]);
  const [inApp, inViewer] = [[], []];
  for (let round = 0; round < ROUNDS; round++) {
    inApp.push(await bench.withPage((page) => timeOpening(page, sacm)));
    inViewer.push(await bench.withPage((page) => timeViewer(page, html)));
  }
  return [
    {
      name: 'What the viewer adds to the case’s data',
      value: (Buffer.byteLength(file) - data) / 1000,
      unit: 'kB',
      atMost: 600,
    },
    { name: 'The case’s data, 10,000 elements', value: data / 1000, unit: 'kB' },
    { name: 'From opening the viewer to the picture, 10,000 elements', value: median(inViewer), unit: 'ms' },
    { name: 'From the dropped file to the picture in the app', value: median(inApp), unit: 'ms' },
    { name: 'Viewer against app', value: median(inViewer) / median(inApp), unit: '×', atMost: 1.5 },
  ];
}
