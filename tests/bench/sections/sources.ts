import { FORTY_CLAUSES, LAST_WORDS, longPdf } from '../../support/documents.ts';
import { openSample } from '../../support/opening.ts';
import { runCommand } from '../../support/workbench.ts';
import { timeUntil } from '../stopwatch.ts';

export const title = 'A source of 1,000 pages';

export const measure = (bench) =>
  bench.withPage(async (page) => {
    const file = longPdf();
    await openSample(page);
    await runCommand(page, 'Show sources');
    const chooser = page.waitForEvent('filechooser');
    await runCommand(page, 'Attach a source');
    const start = performance.now();
    await (await chooser).setFiles(file);
    await page.getByText(`1.2 ${FORTY_CLAUSES[1]}`).waitFor();
    const attaching = performance.now() - start;
    const search = page.getByLabel('Search this source');
    const searching = await timeUntil(page, 'input', ['.sources-focus'], () => search.fill(LAST_WORDS));
    const open = page.getByRole('button', { name: 'Assistant' });
    const opening = await timeUntil(page, 'click', ['.assistant-seen'], () => open.click());
    return [
      { name: 'Attach the PDF and show its text', value: attaching, unit: 'ms' },
      { name: 'Search, and show the match on the last page', value: searching, unit: 'ms', atMost: 500 },
      { name: 'Open the assistant', value: opening, unit: 'ms' },
    ];
  });
