import { describe, expect, test } from 'vitest';
import { recordGaps } from '../../../shared/model/records/gaps.ts';
import { recordText } from '../../../shared/model/records/project-layout.ts';
import { Browser, Tab } from '../../simulation/platform/browser.ts';
import { reword, subGoal } from '../../support/operations.ts';
import { folderWith, open, pathsIn } from './desk.ts';

const AT = '2030-01-01T00:00:00.000Z';

function addComments(disk, count) {
  for (let number = 0; number < count; number++) {
    const value = { id: `c${number}`, threadId: 't', author: 'Author', text: `Comment ${number}`, createdAt: AT };
    disk.set(`casewright/comments/${value.id}.json`, recordText({ format: 1, value }));
  }
}

/** A folder in which G2 was reworded after a baseline, by a browser that has gone. */
async function suspectFolder(comments = 0, more = async () => undefined) {
  const disk = folderWith();
  const author = await open(disk);
  await author.act('history', 'addBaseline', 'Issue 1');
  await author.reword('G2', 'Changed');
  await more(author);
  author.tab.kill();
  addComments(disk, comments);
  return { disk, product: author.browser.product };
}

/** Gives the tab as soon as the case shows. */
async function opening(disk, browser) {
  const tab = new Tab(browser);
  await tab.ask('project', 'openFolder', disk.handle);
  return tab;
}

const gapsIn = ({ workspace }) => recordGaps(workspace.snapshot().records).map(({ reason }) => reason);
const suspectsIn = ({ browser, workspace }) =>
  browser.product.openCauses(workspace.snapshot()).map(({ message }) => message);
const commentsIn = ({ workspace }) =>
  workspace
    .snapshot()
    .records.stored()
    .filter(({ kind }) => kind === 'comments');

test('15,000 record files hold up neither opening nor a save, and an unchanged one is read once', async () => {
  const { disk, product } = await suspectFolder(15_000);
  const counts = { asked: 0, read: 0 };
  const plain = disk.file.bind(disk);
  disk.file = (path) => {
    const file = plain(path);
    if (!path.startsWith('casewright/comments/')) return file;
    counts.asked++;
    return { ...file, arrayBuffer: () => (counts.read++, file.arrayBuffer()) };
  };
  async function askedDuring(work) {
    const before = counts.asked;
    await work();
    return counts.asked - before;
  }
  const browser = new Browser(product, disk.clock);
  let tab;
  async function save(text) {
    await tab.ask('edit', 'apply', [reword('G3', text)]);
    await tab.ask('project', 'flush');
    expect(disk.files.get('case.sacm')).toContain(text);
  }
  const MOST = 200;

  expect(await askedDuring(async () => (tab = await opening(disk, browser)))).toBeLessThan(MOST);
  expect(gapsIn(tab)).toEqual(['loading']);
  expect(await askedDuring(() => save('While loading'))).toBeLessThan(MOST);
  await tab.ask('project', 'check');
  expect([gapsIn(tab), commentsIn(tab).length]).toEqual([[], 15_000]);

  await disk.clock.as(tab, () => tab.call('project', 'check'));
  expect(await askedDuring(() => save('After a focus'))).toBeLessThan(MOST);

  tab.kill();
  expect(await askedDuring(async () => (tab = await opening(disk, browser)))).toBeLessThan(MOST);
  await tab.ask('project', 'check');
  expect([gapsIn(tab), counts.read]).toEqual([[], 15_000]);
});

test('a long run of records to write gives way to an edit', async () => {
  const disk = folderWith();
  const { tab } = await open(disk);
  const many = Array.from({ length: 600 }, (_, id) => ({
    kind: 'notes',
    place: 'shared',
    id: `n${id}`,
    format: 1,
    value: id,
  }));
  await tab.finish(() => tab.workspace.putRecords(many));
  const written = () => pathsIn(disk, /notes/).length;
  await disk.clock.run(1000, () => written() > 30);
  await tab.ask('edit', 'apply', [reword('G3', 'Urgent')]);
  await disk.clock.run(1000, () => disk.files.get('case.sacm').includes('Urgent'));
  expect(written()).toBeLessThan(100);
  await disk.clock.run(1000);
  expect([written(), (await tab.ask('project', 'status')).saving.state]).toEqual([600, 'saved']);
});

describe('while a folder’s records load', () => {
  test('a baseline waits for them, and clears nothing', async () => {
    const { disk, product } = await suspectFolder(1200);
    const tab = await opening(disk, new Browser(product, disk.clock));
    await tab.ask('history', 'addBaseline', 'At once');
    expect(commentsIn(tab)).toHaveLength(1200);
    await tab.ask('project', 'flush');
    expect((await open(disk)).suspects()).toEqual(['G1']);
  });

  test('a crash leaves them marked as loading, also where the folder cannot be read afterwards', async () => {
    const { disk, product } = await suspectFolder(1200);
    const browser = new Browser(product, disk.clock);
    const first = await opening(disk, browser);
    await disk.clock.run(0, () => commentsIn(first).length > 0);
    const { id } = first.workspace.project.row;
    first.kill();
    browser.permitted = false;
    const tab = new Tab(browser);
    await tab.ask('project', 'openRecent', id);
    await expect(tab.ask('history', 'addBaseline', 'Blind')).rejects.toThrow(/still loading/);
    browser.permitted = true;
    await tab.ask('project', 'check');
    expect([gapsIn(tab), commentsIn(tab).length]).toEqual([[], 1200]);
  });

  test('the first change to what was written since the baseline still counts', async () => {
    const { disk, product } = await suspectFolder(1200, (author) => author.act('edit', 'apply', subGoal('G3', 'New')));
    const tab = await opening(disk, new Browser(product, disk.clock));
    await tab.ask('edit', 'apply', [reword('G5', 'Newer')]);
    expect(gapsIn(tab)).toEqual(['loading']);
    await tab.ask('project', 'check');
    expect(suspectsIn(tab)).toContain('It relies on G5, which was reworded.');
  });
});

test.each([
  ['empty', ''],
  ['unreadable', '{"format": 1, "val'],
])(
  'a record that a sync leaves %s keeps its suspect claims, and stops a baseline until it is back',
  async (reason, text) => {
    const { disk } = await suspectFolder();
    const [path] = pathsIn(disk, /meanings/);
    const whole = disk.files.get(path);
    const known = await open(disk);
    disk.set(path, text);
    await known.look();
    expect(suspectsIn(known.tab)).toContain('It relies on G2, which was reworded.');
    const desks = [known, await open(disk)];
    for (const desk of desks) {
      expect(gapsIn(desk.tab)).toEqual([reason]);
      await expect(desk.act('history', 'addBaseline', 'Issue 2')).rejects.toThrow(path);
    }
    expect(disk.files.get(path)).toBe(text);
    disk.set(path, whole);
    for (const desk of desks) {
      await desk.look();
      expect([gapsIn(desk.tab), desk.suspects()]).toEqual([[], ['G1']]);
    }
  },
);

test('a sync service’s copy of a record stays read, and its hidden files are no records', async () => {
  const { disk } = await suspectFolder(1);
  const text = disk.files.get('casewright/comments/c0.json');
  disk.set('casewright/comments/c0 (conflicted copy).json', text.replace('Comment 0', 'Their words'));
  disk.set('casewright/comments/._c0.json', 'Mac OS X');
  const desk = await open(disk);
  for (let round = 0; round < 2; round++) {
    await desk.look();
    expect(
      commentsIn(desk.tab)
        .map(({ value }) => value.text)
        .sort(),
    ).toEqual(['Comment 0', 'Their words']);
  }
  expect(gapsIn(desk.tab)).toEqual([]);
});

test('with no folder, an unreadable record can be set aside, and its text is kept', async () => {
  const record = { kind: 'comments', place: 'shared', id: 'a', format: 0, value: '<<<<<<< HEAD' };
  const { tab } = await open(folderWith());
  await tab.finish(() => tab.workspace.putRecords([record]));
  await expect(tab.ask('records', 'setAside')).rejects.toThrow(/in the folder: casewright\/comments\/a\.json/);
  await tab.ask('project', 'create', 'Lift');
  await tab.finish(() => tab.workspace.putRecords([record]));
  await expect(tab.ask('history', 'addBaseline', 'One')).rejects.toThrow(/Set aside unreadable records/);
  await tab.ask('records', 'setAside');
  await tab.ask('history', 'addBaseline', 'One');
  expect(tab.workspace.snapshot().records.stored()).toContainEqual(
    expect.objectContaining({ kind: 'set-aside-records', value: expect.objectContaining({ text: record.value }) }),
  );
});

test('a local record that arrives empty is left to fill, and is not written back', async () => {
  const disk = folderWith();
  const ann = await open(disk);
  const path = 'casewright/local/set-aside/arriving.json';
  const writes = [];
  disk.watchers.add((written) => writes.push(written));
  for (let time = 0; time < 2; time++) {
    disk.set(path, '');
    await ann.look();
  }
  expect(writes).toEqual([path, path]);
});
