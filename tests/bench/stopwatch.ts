import { canvasSettled } from '../support/canvas.ts';
import { openFiles } from '../support/opening.ts';

/**
 * Milliseconds, by the page's own clock, from the `type` event that `act` causes to the end of the first frame in which
 * every one of `selectors` matches.
 */
export async function timeUntil(page, type, selectors, act) {
  await page.evaluate(
    ([eventType, wanted]) => {
      const afterFrame = (done) => requestAnimationFrame(() => scheduler.postTask(done, { priority: 'user-blocking' }));
      window.stopwatch = new Promise((resolve) => {
        const watch = ({ timeStamp }) => {
          const observer = new MutationObserver(() => {
            if (!wanted.every((selector) => document.querySelector(selector))) return;
            observer.disconnect();
            afterFrame(() => resolve(performance.now() - timeStamp));
          });
          observer.observe(document.body, { subtree: true, childList: true, attributes: true });
        };
        addEventListener(eventType, watch, { capture: true, once: true });
      });
    },
    [type, selectors],
  );
  await act();
  return page.evaluate(() => window.stopwatch);
}

/** Drops a file on the welcome page, and gives the milliseconds until its picture is on the screen. */
export async function timeOpening(page, path) {
  await page.goto('/', { waitUntil: 'networkidle' });
  const time = await timeUntil(page, 'drop', ['.canvas-node [data-line=statement]'], () => openFiles(page, path));
  await canvasSettled(page);
  return time;
}
