import { copyFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { canvasSettled } from '../../support/canvas.ts';
import { connectAgent, openChanges, proposal } from '../../support/changes.ts';
import { openFolder } from '../../support/opening.ts';
import { create, on, quoting, subGoal, support } from '../../support/operations.ts';
import { Workstation } from '../../support/workstation.ts';
import { NAME_HELPER } from '../bench.ts';
import { count, median } from '../figures.ts';

export const title = 'Agents, from client to worker and back, and their draft';

const GROUPS = 50;
const CROWD = 500;
const SAMPLES = 15;
/** A model takes longer than this between two calls, and the app redraws meanwhile. */
const THINKING_MS = 250;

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

async function timeOf(task) {
  const start = performance.now();
  await task();
  return performance.now() - start;
}

/** Runs `task` with a case open, the canvas and Changes on show, and an agent whose calls are timed. */
async function withAgent(bench, size, task) {
  const workstation = new Workstation();
  try {
    await workstation.start();
    const { page } = workstation;
    await page.evaluate(NAME_HELPER);
    await workstation.readyForOffline();
    copyFileSync(bench.caseFile(size), join(workstation.folder, 'case.sacm'));
    await openFolder(workstation);
    await openChanges(page);
    const agent = await connectAgent(workstation);
    let last = await agent.call('find_elements', { type: 'goal', limit: 200 });
    const parents = last.matches.filter(({ undeveloped }) => !undeveloped).map(({ id }) => id);
    const read = (tool, args) =>
      timeOf(async () => {
        last = await agent.call(tool, args);
        if (last.isError) throw new Error(last.error);
      });
    const change = (tool, args) => read(tool, { ...args, ...quoting(last) });
    return await task({ page, read, change, parentOf: (n) => parents[n % parents.length] });
  } finally {
    await workstation.stop();
  }
}

/** Median times in the first groups of a draft, and in those after the fiftieth. */
async function callTimes({ page, read, change, parentOf }) {
  const think = () => pause(THINKING_MS).then(() => canvasSettled(page));
  const rounds = [];
  for (let n = 0; n < GROUPS + SAMPLES; n++) {
    const isSampled = n < SAMPLES || n >= GROUPS;
    await change('begin_change_group', { title: `Unit ${n}` });
    if (isSampled) await think();
    const stage = await change('stage_operations', { operations: tenOperations(parentOf(n), n) });
    if (!isSampled) continue;
    await think();
    rounds.push({
      'Staging ten operations': stage,
      'Reading an element': await read('get_element', { id: parentOf(n) }),
      'Reading the tree': await read('get_argument_tree', {}),
      Searching: await read('find_elements', { query: 'watchdog' }),
      'Listing all that is open': await read('get_open_items', {}),
    });
  }
  const medians = (some, draft) =>
    Object.keys(some[0]).map((what) => [`${what}, ${draft}`, median(some.map((round) => round[what]))]);
  return new Map([
    ...medians(rounds.slice(0, SAMPLES), 'new draft'),
    ...medians(rounds.slice(SAMPLES), `${GROUPS} groups`),
  ]);
}

/** An agent that never pauses fills the draft with goals, and a person then works with it. */
async function crowdedDraft({ page, change, parentOf }) {
  const stages = [];
  for (let n = 0; n < CROWD; n++) {
    await change('begin_change_group', { title: `Unit ${n}.` });
    stages.push(await change('stage_operations', { operations: subGoal(parentOf(n), `Unit ${n} fails silent.`) }));
  }
  const press = (name, scope = page) => scope.getByRole('button', { name, exact: true }).click();
  const until = (words) => page.getByText(words).waitFor({ timeout: 120_000 });
  const acts = {
    Reloading: () =>
      page
        .reload()
        .then(() => openChanges(page))
        .then(() => until(`${CROWD} proposals, not yet`)),
    'Turning the page of Changes': () => press('Next page').then(() => proposal(page, 'Unit 20.').waitFor()),
    'Accepting one': () =>
      press('Accept', proposal(page, 'Unit 20.')).then(() => until(`${CROWD - 1} proposals, not yet`)),
    'Accepting all': () =>
      press('Accept all')
        .then(() => press('Accept all', page.getByRole('dialog')))
        .then(() => until('No proposals')),
    'Undoing that': () => page.keyboard.press('ControlOrMeta+z').then(() => until(`${CROWD - 1} proposals, not yet`)),
  };
  const times = [['Staging a goal, with no pause', median(stages.slice(-SAMPLES))]];
  for (const [name, act] of Object.entries(acts)) times.push([name, await timeOf(act)]);
  return times.map(([name, value]) => ({
    name: `${name}, ${CROWD} groups, ${count(1000)} elements`,
    value,
    unit: 'ms',
  }));
}

export async function measure(bench) {
  const [small, large] = [await withAgent(bench, 1000, callTimes), await withAgent(bench, 10_000, callTimes)];
  const calls = [...large].flatMap(([name, value]) => [
    { name: `${name}, ${count(10_000)} elements`, value, unit: 'ms', atMost: 50 },
    { name: `${name}, against ${count(1000)} elements`, value: value / small.get(name), unit: '×', atMost: 2 },
  ]);
  return [...calls, ...(await withAgent(bench, 1000, crowdedDraft))];
}
