import { gzipSync } from 'node:zlib';
import { bareParse } from '../baselines.ts';
import { count, median } from '../figures.ts';
import { timeOpening } from '../stopwatch.ts';

export const title = 'Opening a case';

const ROUNDS = { 1000: 3, 10_000: 5, 50_000: 3 };

async function firstScreenKilobytes(page) {
  const scripts = [];
  page.context().on('request', (request) => request.url().endsWith('.js') && scripts.push(request.url()));
  await page.goto('/', { waitUntil: 'networkidle' });
  const bodies = await Promise.all([...new Set(scripts)].map(async (url) => (await fetch(url)).arrayBuffer()));
  return bodies.reduce((sum, body) => sum + gzipSync(body).length, 0) / 1000;
}

export async function measure(bench) {
  const figures = [];
  const opening = {};
  for (const [size, rounds] of Object.entries(ROUNDS)) {
    const path = bench.caseFile(Number(size));
    const [parses, opens] = [[], []];
    for (let round = 0; round < rounds; round++) {
      await bench.withPage(async (page) => {
        parses.push(await bareParse(page, path));
        opens.push(await timeOpening(page, path));
      });
    }
    const [parse, open, elements] = [median(parses), median(opens), `${count(Number(size))} elements`];
    opening[size] = open;
    figures.push(
      { name: `Bare XML parse, ${elements}`, value: parse, unit: 'ms' },
      { name: `From the dropped file to the picture, ${elements}`, value: open, unit: 'ms' },
    );
    if (size === '10000')
      figures.push({ name: `Picture against bare parse, ${elements}`, value: open / parse, unit: '×', atMost: 3 });
  }
  return [
    ...figures,
    {
      name: 'Picture of 50,000 against 10,000 elements',
      value: opening[50_000] / opening[10_000],
      unit: '×',
      atMost: 6,
    },
    {
      name: 'Gzipped script of the first screen, worker included',
      value: await bench.withPage(firstScreenKilobytes),
      unit: 'kB',
      atMost: 300,
    },
  ];
}
