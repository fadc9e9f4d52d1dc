import { checkInvariants, difference, Violation } from './invariants.ts';
import { wordsIn } from './ledger.ts';
import { Browser, Tab } from './platform/browser.ts';
import type { Product } from './platform/load.ts';
import { randomFrom } from './platform/scheduler.ts';
import { IN_TAB, OUTSIDE, type Kind } from './steps.ts';
import { World, type Seat } from './world.ts';

export interface Step {
  /** Its word, and the seed of its choices. */
  readonly n: number;
  readonly seat: Seat;
  readonly kind: Kind;
  /** How many turns pass before the next step. Without it, as many as it takes to save. */
  readonly turns?: number;
  /** The seat's tab is killed at this one of its writes, counting from 0. */
  readonly crashAt?: number;
}

export interface Tally {
  steps: number;
  /** Only those that came at a write. */
  crashes: number;
}

/** Longer than the delay before a save, and shorter than that before a retry. */
const SAVE_MS = 1000;

async function take(world: World, { n, seat, kind, turns, crashAt }: Step, tally: Tally): Promise<void> {
  const { scheduler } = world;
  const random = (scheduler.random = randomFrom(n));
  const pick = (items) => items[random(items.length || 1)];
  const scene = { world, seat, disk: world.diskOf(seat), word: `word${n}`, random, pick };
  const tab = world.tabs.get(seat);
  if (kind in OUTSIDE) await OUTSIDE[kind](scene);
  else if (tab?.workspace.isOpen) await world.start(tab, () => IN_TAB[kind]({ ...scene, tab }));
  else await world.open(seat);
  let left = crashAt ?? turns ?? Infinity;
  const victim = world.tabs.get(seat);
  const stopped = await scheduler.run(
    SAVE_MS,
    ({ actor, atWrite }) => (crashAt === undefined || (actor === victim && atWrite === true)) && left-- <= 0,
  );
  tally.steps++;
  if (crashAt === undefined || !stopped) return;
  tally.crashes++;
  await checkInvariants(world);
  world.kill(seat);
}

/** Whoever is told "saved" can give the folder to a browser that has never seen it, and finds the same case there. */
async function checkInNewBrowser(world: World, seat: Seat): Promise<void> {
  const tab = world.tabs.get(seat)!;
  if (!tab.workspace.isOpen || !tab.workspace.project.writable || (await world.saving(tab)) !== 'saved') return;
  const copy = world.diskOf(seat).copy();
  const { file } = await tab.ask('project', 'status');
  const { text } = await tab.ask('project', 'download');
  const onDisk = copy.files.get(file);
  const other = new Tab(new Browser(world.product, world.scheduler));
  // The folder's first file may be one that cannot be read.
  for (const path of [...copy.files.keys()]) if (path.endsWith('.sacm') && path !== file) copy.set(path);
  await other.ask('project', 'openFolder', copy.handle);
  await other.ask('project', 'check');
  const found = await other.ask('project', 'download');
  other.kill();
  if (onDisk !== text)
    throw new Violation('reopened', `${seat} is told "saved", but ${file} differs:\n${difference(text, onDisk)}`);
  // It may also recover edits that another browser has not saved.
  const shown = wordsIn(found.text);
  if (wordsIn(text).some((word) => world.ledger.owed.has(word) && !shown.includes(word)))
    throw new Violation('reopened', `A new browser lacks what ${seat} saved:\n${difference(text, found.text)}`);
}

/** Lets every file arrive and every browser save, since a word that only one of them holds may yet be dropped. */
async function comeToRest(world: World, seats: readonly Seat[], syncs: boolean): Promise<void> {
  const { scheduler, clients } = world;
  for (const browser of world.browsers.values()) browser.store.full = false;
  for (const seat of seats) await world.open(seat);
  await scheduler.run(SAVE_MS);
  for (const client of syncs ? [...clients, ...clients] : []) {
    for (const path of client.due()) client.transfer(path);
    await scheduler.run(SAVE_MS);
  }
  await checkInvariants(world);
  if (seats.length > 0) await checkInNewBrowser(world, seats[0]);
}

/** Plays steps in a new world, and checks the invariants after each. Gives what went wrong. */
export async function play(
  product: Product,
  steps: readonly Step[],
  tally: Tally = { steps: 0, crashes: 0 },
  afterStep?: (world: World, step?: Step) => void,
): Promise<Error | undefined> {
  const world = new World(product);
  try {
    for (const step of steps) {
      await take(world, step, tally).finally(() => afterStep?.(world, step));
      await checkInvariants(world);
    }
    const seats = [...new Set(steps.map(({ seat }) => seat))];
    await comeToRest(world, seats, seats.includes('cat')).finally(() => afterStep?.(world));
  } catch (error) {
    return error;
  } finally {
    // The scheduler never yields to the event loop by itself.
    await new Promise(setImmediate);
  }
}

const kindOf = (error?: Error): string | undefined => error?.message.replace(/\n[^]*|\d+/g, '');

/** Fewer and plainer steps that go wrong in the same way. */
export async function shrink(product: Product, steps: readonly Step[]): Promise<readonly Step[]> {
  const tally = { steps: 0, crashes: 0 };
  const wanted = kindOf(await play(product, steps, tally));
  async function attempt(candidate: readonly Step[]): Promise<void> {
    if (kindOf(await play(product, candidate)) === wanted) steps = candidate;
  }
  await attempt(steps.slice(0, tally.steps));
  for (let before = ''; before !== JSON.stringify(steps);) {
    before = JSON.stringify(steps);
    for (let size = steps.length >> 1; size > 0; size >>= 1)
      for (let at = steps.length - size; at >= 0; at -= size) await attempt(steps.toSpliced(at, size));
    for (const [at, { n, seat, kind, turns, crashAt }] of steps.entries())
      if ((turns ?? crashAt) !== undefined) await attempt(steps.with(at, { n, seat, kind }));
  }
  return steps;
}
