import { expect, test } from 'vitest';
import { folderWith, open, pathsIn, product, version } from './desk.ts';

async function worked() {
  const disk = folderWith();
  const ann = await open(disk);
  await ann.act('history', 'addBaseline', 'Issue 1');
  await ann.reword('G2', 'Changed');
  await ann.propose('Alarms');
  return { disk, ann };
}

function move(disk, from, to, edit = (text) => text) {
  disk.set(to, edit(disk.files.get(from)));
  disk.set(from);
}

async function expectWhole(desk, file) {
  expect(await desk.look()).toMatchObject({ file, saving: { state: 'saved' } });
  expect(desk.draft()).toEqual(['Alarms']);
  expect(desk.suspects()).toContain('G1');
  expect(await desk.act('history', 'baselines')).toMatchObject([{ name: 'Issue 1' }]);
}

const shared = (disk) => [...disk.files].filter(([path]) => /^casewright\/(?!local)/.test(path));

test('a renamed file keeps its draft, history and records, and no shared file is written for it', async () => {
  const { disk, ann } = await worked();
  const before = shared(disk);
  move(disk, 'case.sacm', 'safety/pump.sacm');
  await expectWhole(ann, 'safety/pump.sacm');
  expect(await ann.told()).toContain('case.sacm is now safety/pump.sacm');
  expect([shared(disk), pathsIn(disk, /state\/case\.sacm/)]).toEqual([before, []]);
  const again = await ann.reload();
  await expectWhole(again, 'safety/pump.sacm');
  await again.act('history', 'undo');
  await again.act('history', 'redo');
  expect(disk.files.get('safety/pump.sacm')).toBe(version({ G2: 'Changed' }));
});

test.each([
  ['this browser', (disk, ann) => open(disk, ann.browser)],
  ['a new browser', (disk) => open(disk)],
])('so does one that was renamed and edited while the app was closed, in %s', async (_name, reopen) => {
  const { disk, ann } = await worked();
  ann.tab.kill();
  move(disk, 'case.sacm', 'pump.sacm', (text) => text.replace('Statement of G4', 'Edited too'));
  await expectWhole(await reopen(disk, ann), 'pump.sacm');
});

test('the new name may arrive empty, and before the old one goes', async () => {
  const { disk, ann } = await worked();
  for (const text of ['', disk.files.get('case.sacm')]) {
    disk.set('pump.sacm', text);
    await ann.look();
  }
  disk.set('case.sacm');
  await disk.clock.run(1000);
  expect(ann.tab.workspace.snapshot().file).toBe('pump.sacm');
  await expectWhole(ann, 'pump.sacm');
});

test('records follow through several names and back, and not to a new case under the old name', async () => {
  const { disk, ann } = await worked();
  const names = ['case.sacm', 'b.sacm', 'c.sacm', 'case.sacm', 'b.sacm'];
  for (const [index, name] of names.slice(1).entries()) {
    move(disk, names[index], name);
    await expectWhole(ann, name);
    await ann.act('comments', 'start', 'G1', `Under ${name}`, 'Ann');
  }
  disk.set('case.sacm', version());
  const ben = await open(disk);
  await expectWhole(ben, 'b.sacm');
  await ben.act('project', 'switchFile', 'case.sacm');
  expect(await ben.act('history', 'baselines')).toEqual([]);
});

test('a second tab follows the rename', async () => {
  const { disk, ann } = await worked();
  const second = await open(disk, ann.browser);
  move(disk, 'case.sacm', 'pump.sacm');
  await ann.look();
  await ann.reword('G3', 'After');
  await disk.clock.run(1000);
  expect([(await second.look()).file, second.says('G3')]).toEqual(['pump.sacm', 'After']);
  expect(second.suspects()).toContain('G1');
});

test('a variant that was there before does not take the place of a removed file', async () => {
  const disk = folderWith({ 'case.sacm': version(), 'variant.sacm': version({ G2: 'A variant' }) });
  const ann = await open(disk);
  await ann.act('history', 'addBaseline', 'Issue 1');
  disk.set('case.sacm');
  expect(await ann.look()).toMatchObject({ file: 'case.sacm', saving: { state: 'file_gone' } });
  expect(await ann.act('history', 'baselines')).toHaveLength(1);
});

test('if the old name comes back before anything was changed, it has the records again, and that is said', async () => {
  const { disk, ann } = await worked();
  move(disk, 'case.sacm', 'pump.sacm');
  await ann.look();
  disk.set('case.sacm', version({ G2: 'Changed', G3: 'By a colleague' }));
  expect(await ann.told()).toContain('pump.sacm no longer shows them.');
  await ann.act('project', 'switchFile', 'case.sacm');
  expect(ann.suspects()).toContain('G1');
});

/** Runs all that is due, and says whether a tab ever showed no suspect claim while its records counted as complete. */
async function everLookedClear(disk, desks, turns = Infinity) {
  let clear = false;
  const looksClear = ({ suspects, tab }) =>
    suspects().length === 0 && product.isFolderRead(tab.workspace.snapshot().records);
  await disk.clock.run(1000, () => (clear ||= desks.some(looksClear)) || turns-- === 0);
  return clear;
}

test('two tabs that take over from each other at any moment of a rename both follow it, and never look clear', async () => {
  const { disk, ann } = await worked();
  const desks = [await open(disk, ann.browser), ann];
  let name = 'case.sacm';
  for (let moment = 0; moment < 24; moment++) {
    move(disk, name, (name = `pump-${moment}.sacm`));
    expect(await everLookedClear(disk, desks, moment)).toBe(false);
    for (const { tab } of desks) {
      await disk.clock.as(tab, () => tab.call('project', 'takeOver'));
      expect(await everLookedClear(disk, desks, 2)).toBe(false);
    }
    expect(await everLookedClear(disk, desks)).toBe(false);
    expect(desks.map(({ tab }) => tab.workspace.project.active.key.file)).toEqual([name, name]);
  }
  await expectWhole(ann, name);
});

/** Has `change` come at each moment of a look at the folder, which `start` sets off, after which the case must be at `file`. */
async function expectNeverClear(start, file) {
  for (let moment = 0, isOver = false; !isOver; moment++) {
    const { disk, ann } = await worked();
    const change = await start(disk);
    let left = moment;
    isOver = !(await disk.clock.run(1000, () => left-- === 0));
    change();
    expect([moment, await everLookedClear(disk, [ann])]).toEqual([moment, false]);
    await expectWhole(ann, file);
  }
}

test('a file that takes its old name back at any moment of following the new one never looks clear', () =>
  expectNeverClear((disk) => {
    move(disk, 'case.sacm', 'pump.sacm');
    return () => move(disk, 'pump.sacm', 'case.sacm');
  }, 'case.sacm'));

/** The record that another computer writes when it renames the file. */
async function renamedElsewhere(disk, to) {
  const other = Object.assign(disk.copy(), { clock: disk.clock });
  const cat = await open(other);
  move(other, 'case.sacm', to);
  await cat.look();
  await cat.reword('G3', 'Elsewhere');
  cat.tab.kill();
  const [path] = pathsIn(other, /^casewright\/renames\//);
  return [path, other.files.get(path)];
}

test('the record of a rename that arrives before the renamed file takes nothing from the case', async () => {
  const { disk, ann } = await worked();
  disk.set(...(await renamedElsewhere(disk, 'pump.sacm')));
  expect(await everLookedClear(disk, [ann])).toBe(false);
  await expectWhole(ann, 'case.sacm');
  await ann.reword('G4', 'Meanwhile');
  move(disk, 'case.sacm', 'pump.sacm');
  await expectWhole(ann, 'pump.sacm');
  await expectWhole(await open(disk), 'pump.sacm');
});

test('nor does one that arrives with the renamed file, at any moment of a look at the folder', () =>
  expectNeverClear(async (disk) => {
    const record = await renamedElsewhere(disk, 'pump.sacm');
    disk.set('notes.txt', 'Sets off a look');
    return () => {
      disk.set(...record);
      move(disk, 'case.sacm', 'pump.sacm');
    };
  }, 'pump.sacm'));

test('an old name that comes back at any moment of a look at the folder never takes the records unsaid', async () => {
  for (let moment = 0, isOver = false; !isOver; moment++) {
    const { disk, ann } = await worked();
    move(disk, 'case.sacm', 'pump.sacm');
    await ann.look();
    disk.set('notes.txt', 'Sets off a look');
    let left = moment;
    isOver = !(await disk.clock.run(1000, () => left-- === 0));
    disk.set('case.sacm', version({ G3: 'By a colleague' }));
    await disk.clock.run(1000);
    expect(await ann.told()).toContain('pump.sacm no longer shows them.');
  }
});

test('a browser that missed a name in between finds the records of that name', async () => {
  const { disk, ann } = await worked();
  const record = await renamedElsewhere(disk, 'between.sacm');
  await ann.act('comments', 'start', 'G1', 'Still under the first name', 'Ann');
  ann.tab.kill();
  disk.set(...record);
  move(disk, 'case.sacm', 'pump.sacm');
  await expectWhole(await open(disk, ann.browser), 'pump.sacm');
});

test('records that a browser made under the old name reach the only file, though it has records of its own', async () => {
  const { disk: stale } = await worked();
  const disk = folderWith({ 'pump.sacm': stale.files.get('case.sacm') });
  const ben = await open(disk);
  await ben.act('comments', 'start', 'G1', 'Under the new name', 'Ben');
  for (const record of shared(stale)) disk.set(...record);
  await ben.look();
  expect(ben.suspects()).toContain('G1');
});

test('a case that lies too deep to be listed keeps its records when the listed one goes', async () => {
  const { disk, ann } = await worked();
  const deep = 'a/b/c/d/e/f/g/h/case.sacm';
  disk.set(deep, version());
  for (const [name, text] of shared(disk)) disk.set(name, text.replaceAll('"case.sacm"', `"${deep}"`));
  disk.set('case.sacm');
  expect(await ann.told()).not.toContain(deep);
  expect(await ann.act('history', 'baselines')).toEqual([]);
});
