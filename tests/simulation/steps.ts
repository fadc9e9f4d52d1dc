// What can happen in a step. Any step can be taken in any state, so that an episode still plays when it is cut down.
import { agreeing } from '../support/agreeing.ts';
import { change, on, reword, subGoal } from '../support/operations.ts';
import { placesOf } from './invariants.ts';
import { wordsIn } from './ledger.ts';
import type { Tab } from './platform/browser.ts';
import type { Disk } from './platform/disk.ts';
import type { Random } from './platform/scheduler.ts';
import { SEATS, type Seat, type World } from './world.ts';

export interface Scene {
  readonly world: World;
  readonly seat: Seat;
  readonly disk: Disk;
  /** This step's own word. */
  readonly word: string;
  readonly random: Random;
  pick<T>(items: readonly T[]): T | undefined;
}

type InTab = Scene & { readonly tab: Tab };

const MOST_GOALS = 6;

const goalsIn = ({ world, tab }: InTab): string[] =>
  world.product
    .gsnView(tab.workspace.state().working)
    .nodes.values()
    .flatMap(({ id }) => (id === 'G1' ? [] : id));

/** Rewords a goal, or adds one. */
function writing(scene: InTab): object[] {
  const goals = goalsIn(scene);
  const adds = scene.random(MOST_GOALS) >= goals.length;
  return adds ? subGoal('G1', scene.word) : [reword(scene.pick(goals), scene.word)];
}

/** What a person or an agent does in a tab that has the case open. */
export const IN_TAB = {
  async edit(scene: InTab) {
    const { world, tab, word } = scene;
    const { joinedDraft } = await tab.call('edit', 'apply', writing(scene));
    world.ledger.acknowledge(word);
    if (joinedDraft) world.ledger.unaccepted.add(word);
  },

  remove: (scene: InTab) => scene.tab.call('edit', 'apply', [on('RemoveElement', scene.pick(goalsIn(scene)) ?? 'G2')]),
  undo: ({ tab }: InTab) => tab.call('history', 'undo'),
  redo: ({ tab }: InTab) => tab.call('history', 'redo'),

  async comment({ world, tab, seat, word }: InTab) {
    await tab.call('comments', 'start', 'G1', word, seat);
    world.ledger.acknowledge(word);
  },

  async propose(scene: InTab) {
    const { world, tab, word } = scene;
    const operations = writing(scene);
    world.ledger.unaccepted.add(word);
    const { status } = await tab.agent.call('request_project_access');
    if (status !== 'granted') await tab.call('agents', 'allow', 'agent');
    await change(tab.agent, 'begin_change_group', { title: 'A proposal' });
    if ((await change(tab.agent, 'stage_operations', { operations })).isError) return;
    world.ledger.acknowledge(word);
    await change(tab.agent, 'submit_change_group');
  },

  async accept({ world, tab, pick }: InTab) {
    const { draft } = tab.workspace.state();
    const group = pick(draft.groups);
    if (!group) return;
    const choice = { groups: [group.id] };
    const { version, consequences } = await tab.call('changes', 'preview', choice);
    const { staged } = world.product.planAcceptance(tab.workspace.state(), choice);
    for (const word of wordsIn(staged)) world.ledger.chosen.add(word);
    await tab.call('changes', 'accept', choice, version, consequences);
  },

  async reject({ tab, pick }: InTab) {
    const group = pick(tab.workspace.state().draft.groups);
    if (group) await tab.call('changes', 'reject', [group.id]);
  },

  baseline: ({ tab, word }: InTab) => tab.call('history', 'addBaseline', word.replace('word', 'Issue ')),

  async sign({ world, tab, seat }: InTab) {
    const { version } = world.product.offerFor(tab.workspace.snapshot(), 'G1', 'element');
    await tab.call('signOffs', 'sign', { element: 'G1', scope: 'element', note: '', version }, seat);
  },

  async clear({ world, tab, pick }: InTab) {
    const snapshot = tab.workspace.snapshot();
    const cause = pick(world.product.openCauses(snapshot));
    if (!cause) return;
    const reworded = snapshot.accepted.elements.get(cause.subject.split(' ')[1]);
    world.ledger.cleared.add(reworded?.fields.text);
    await tab.call('suspect', 'clear', [cause.id], 'It still holds.');
  },

  /** Does what the save status asks for. */
  async answer({ world, tab, pick }: InTab) {
    const { saving } = await tab.call('project', 'status');
    const conflict = pick(world.product.conflictRows(tab.workspace.state().accepted));
    if (conflict)
      await agreeing(
        tab.call.bind(tab, 'merge', 'settle', conflict.element, conflict.part, { side: pick(['ours', 'theirs']) }),
      );
    else if (['file_gone', 'file_unreadable'].includes(saving.state))
      await tab.call('project', 'saveOver', saving.file);
  },

  /** Merges a conflicted copy or a version that was set aside, or leaves it out. */
  async otherVersion({ world, tab, pick, random }: InTab) {
    const version = pick((await tab.call('project', 'status')).otherVersions);
    if (!version) return;
    if (random(3) > 0) return agreeing((agreed) => tab.call('project', 'mergeVersion', version.id, agreed));
    const aside = tab.workspace.snapshot().records.get(world.product.SET_ASIDE, version.id);
    const [shown, left] = [world.product.writeSacm(tab.workspace.state().accepted), aside ?? ''].map(wordsIn);
    world.ledger.release(left.filter((word) => !shown.includes(word)));
    await tab.call('project', 'leaveOutVersion', version.id);
  },

  async recoveryCopy({ tab, pick }: InTab) {
    const copy = pick(await tab.call('project', 'recoveryCopies'));
    if (copy) await tab.call('project', 'openRecoveryCopy', copy.path);
  },

  async focus({ tab }: InTab) {
    tab.browser.permitted = true;
    await tab.call('project', 'check');
  },

  async takeOver({ tab }: InTab) {
    if (!tab.workspace.project.writable) await tab.call('project', 'takeOver');
  },

  close: ({ tab }: InTab) => tab.call('project', 'close'),
};

const filesOf = (disk: Disk, pattern: RegExp): string[] => [...disk.files.keys()].filter((path) => pattern.test(path));
const CASE_FILE = /\.sacm$/;

function transfer({ world, seat, pick }: Scene, emptyFirst: boolean): void {
  const client = world.clients[SEATS[seat].computer];
  const path = pick(client.due());
  if (path) client.transfer(path, emptyFirst);
}

const withGit =
  (run: (scene: Scene) => unknown) =>
  (scene: Scene): unknown =>
    scene.world.git.isBusy || run(scene);

/** What happens around the app. */
export const OUTSIDE = {
  wait: () => undefined,

  syncOne: (scene: Scene) => transfer(scene, false),
  syncEmpty: (scene: Scene) => transfer(scene, true),

  syncAll({ world, seat }: Scene) {
    const client = world.clients[SEATS[seat].computer];
    for (const path of client.due()) client.transfer(path);
  },

  duplicate({ world, disk, seat, pick }: Scene) {
    const path = pick(filesOf(disk, /^[^.(][^(]*$/));
    if (path) disk.set(world.clients[SEATS[seat].computer].conflictedCopy(path), disk.files.get(path));
  },

  commit: withGit(({ world }) => world.git.commit()),
  checkout: withGit(({ world }) => world.git.checkout()),
  merge: withGit(({ world, random }) => world.git.merge(random(2) === 0)),
  abortMerge: withGit(({ world }) => world.git.abortMerge()),

  textEditor({ world, disk, word, pick }: Scene) {
    const path = pick(filesOf(disk, CASE_FILE));
    const text = disk.files.get(path) ?? '';
    // Between conflict markers the common ancestor is no part of the case, so nobody edits it.
    const parts = text.split(/(?=^\|{7} |^={7}$)/m);
    const isAncestor = (part: string): boolean => part.startsWith('|');
    const old = pick(parts.flatMap((part) => (isAncestor(part) ? [] : wordsIn(part))));
    if (!old) return;
    const edited = parts.map((part) => (isAncestor(part) ? part : part.replace(new RegExp(`${old}\\b`, 'g'), word)));
    world.overwrite(disk, path, edited.join(''));
    world.ledger.acknowledge(word);
  },

  /** That may cost the words of a case file, a draft's own, and those that a draft was the last place to quote. */
  async cutShort({ world, disk, pick, random }: Scene) {
    const path = pick(filesOf(disk, /\.sacm$|^casewright\/local\/state\//));
    const text = disk.files.get(path);
    if (!text) return;
    world.ledger.release(wordsIn(text).filter((word) => world.ledger.unaccepted.has(word) || CASE_FILE.test(path)));
    disk.set(path, text.slice(0, random(text.length)).replace(/word\d*$/, ''));
    const left = await placesOf(world);
    world.ledger.release(wordsIn(text).filter((word) => world.ledger.owed.has(word) && !left.has(word)));
  },

  deleteFile({ world, disk, pick }: Scene) {
    const path = pick(filesOf(disk, CASE_FILE));
    if (path) world.overwrite(disk, path);
  },

  rename({ disk, word, pick }: Scene) {
    const path = pick(filesOf(disk, CASE_FILE));
    if (!path) return;
    disk.set(word.replace(/word(.*)/, 'case-$1.sacm'), disk.files.get(path));
    disk.set(path);
  },

  fillStore({ world, seat }: Scene) {
    const { store } = world.browserOf(seat);
    store.full = !store.full;
  },

  withdrawPermission({ world, seat }: Scene) {
    world.browserOf(seat).permitted = false;
  },

  /** That may cost what only this browser holds, unless it has just said that all is saved. */
  async clearBrowser({ world, seat }: Scene) {
    const tab = world.tabs.get(seat);
    // Two tabs that open a new folder at the same moment make a project each.
    const speaksForAll = tab?.workspace.isOpen && tab.browser.store.rows('projects').size === 1;
    const writes = (): boolean => tab.workspace.isOpen && tab.workspace.project.writable;
    const isSaved = speaksForAll && writes() && (await world.saving(tab)) === 'saved' && writes();
    const { profile } = SEATS[seat];
    for (const other of [...world.tabs.keys()]) if (SEATS[other].profile === profile) world.kill(other);
    world.browsers.delete(profile);
    if (isSaved) return;
    const left = await placesOf(world);
    world.ledger.release([...world.ledger.owed].filter((word) => !left.has(word)));
  },
};

export type Kind = keyof typeof IN_TAB | keyof typeof OUTSIDE;
