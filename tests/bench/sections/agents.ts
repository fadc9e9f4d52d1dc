import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { canvasSettled } from '../../support/canvas.ts';
import { connectAgent, openChanges } from '../../support/changes.ts';
import { openFolder } from '../../support/opening.ts';
import { create, on, quoting, subGoal, support } from '../../support/operations.ts';
import { Workstation } from '../../support/workstation.ts';
import { NAME_HELPER } from '../bench.ts';
import { count, median } from '../figures.ts';

export const title = 'An agent, from its client to the worker and back';

const GROUPS = 50;
const SAMPLES = 15;

const tenOperations = (parent, n) => [
  create('Strategy', '$s', `Argument over the failure modes of unit ${n}.`),
  support('$s', parent),
  ...subGoal('$s', `Unit ${n} detects a stuck output within 20 ms.`, '$a'),
  create('Claim', '$b', `Unit ${n} survives a supply dip of 50 ms.`),
  support('$b', '$s'),
  create('Solution', '$e', `Supply test ST-${n}, table 2`),
  support('$e', '$b'),
  on('SetEvidenceAttribute', '$e', { field: 'cited_section', new_value: 'Table 2' }),
];

/** Median times in the first groups of a draft, and in those after the fiftieth. The canvas and Changes are on show. */
async function timesAt(bench, size) {
  const workstation = new Workstation();
  try {
    await workstation.start();
    await workstation.page.evaluate(NAME_HELPER);
    await workstation.readyForOffline();
    copyFileSync(bench.caseFile(size), join(workstation.folder, 'case.sacm'));
    await openFolder(workstation);
    await openChanges(workstation.page);
    const agent = await connectAgent(workstation);
    let last;
    const timed = async (tool, args) => {
      const start = performance.now();
      last = await agent.call(tool, args);
      if (last.isError) throw new Error(last.error);
      return performance.now() - start;
    };
    await timed('find_elements', { type: 'goal', limit: 200 });
    const parents = last.matches.filter(({ undeveloped }) => !undeveloped).map(({ id }) => id);

    const rounds = [];
    for (let n = 0; n < GROUPS + SAMPLES; n++) {
      const isSampled = n < SAMPLES || n >= GROUPS;
      const parent = parents[n % parents.length];
      await timed('begin_change_group', { title: `Unit ${n}`, ...quoting(last) });
      if (isSampled) await canvasSettled(workstation.page);
      const stage = await timed('stage_operations', { operations: tenOperations(parent, n), ...quoting(last) });
      if (!isSampled) continue;
      await canvasSettled(workstation.page);
      rounds.push({
        'Staging ten operations': stage,
        'Reading an element': await timed('get_element', { id: parent }),
        'Reading the tree': await timed('get_argument_tree', {}),
        Searching: await timed('find_elements', { query: 'watchdog' }),
        'Listing what is open in the whole case': await timed('get_open_items', {}),
      });
    }
    const medians = (some, draft) =>
      Object.keys(some[0]).map((what) => [`${what}, ${draft}`, median(some.map((round) => round[what]))]);
    return new Map([
      ...medians(rounds.slice(0, SAMPLES), 'new draft'),
      ...medians(rounds.slice(SAMPLES), `${GROUPS} groups`),
    ]);
  } finally {
    await workstation.stop();
  }
}

export async function measure(bench) {
  const [small, large] = [await timesAt(bench, 1000), await timesAt(bench, 10_000)];
  return [...large].flatMap(([name, value]) => [
    { name: `${name}, ${count(10_000)} elements`, value, unit: 'ms', atMost: 50 },
    { name: `${name}, against ${count(1000)} elements`, value: value / small.get(name), unit: '×', atMost: 2 },
  ]);
}
