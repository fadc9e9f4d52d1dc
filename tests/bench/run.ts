// Each file in sections/ exports a `title` and `measure(bench)`, which gives a list of figures.
import { Argument, program } from 'commander';
import { readdirSync } from 'node:fs';
import { availableParallelism, cpus, loadavg, totalmem } from 'node:os';
import { basename } from 'node:path';
import { Bench } from './bench.ts';
import { isMet, markdownTable } from './figures.ts';

const SECTIONS = readdirSync(new URL('sections', import.meta.url)).map((file) => basename(file, '.ts'));

program
  .name('npm run bench --')
  .addArgument(new Argument('[sections...]', 'the sections to run; all by default').choices(SECTIONS))
  .option('--json', 'print JSON in place of Markdown')
  .parse();

const machine = {
  processor: cpus()[0]?.model.trim(),
  cores: availableParallelism(),
  memoryGB: Math.round(totalmem() / 2 ** 30),
  loadAtStart: loadavg()[0],
  node: process.versions.node,
};

const bench = new Bench();
const sections = [];
try {
  await bench.start();
  for (const name of program.args.length > 0 ? program.args : SECTIONS) {
    const { title, measure } = await import(`./sections/${name}.ts`);
    const started = performance.now();
    const figures = (await measure(bench)).map((figure) => ({ ...figure, met: isMet(figure) }));
    console.error(`${name}: ${Math.round((performance.now() - started) / 1000)} s`);
    sections.push({ name, title, figures });
  }
} finally {
  await bench.stop();
}

if (program.opts().json) {
  console.log(JSON.stringify({ machine: { ...machine, chromium: bench.browserVersion }, sections }, null, 2));
} else {
  const { processor, cores, memoryGB, loadAtStart, node } = machine;
  const chromium = bench.browserVersion ? `; headless Chromium ${bench.browserVersion} with no GPU` : '';
  console.log(
    `${processor}, ${cores} cores, ${memoryGB} GB, load ${loadAtStart} at the start; Node ${node}${chromium}.`,
  );
  for (const { title, figures } of sections) console.log(`\n### ${title}\n\n${markdownTable(figures)}`);
}
