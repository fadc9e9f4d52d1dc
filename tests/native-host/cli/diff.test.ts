import { Command } from 'commander';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { define } from '../../../native-host/cli/commands/diff.ts';
import { writeSacm } from '../../../shared/model/sacm/write.ts';
import { caseFrom, edited, idOf } from '../../support/authoring.ts';
import { folderWith } from '../../support/scratch.ts';

const before = caseFrom('Top\n  Fire\n  Flood\n  Frost');
const link = (type, source, target) => ({ type, source: { id: source }, target: { id: target } });
const move = link('MoveUnder', 'G2', 'G3');

async function diff(operations, ...flags) {
  const folder = folderWith({ 'old.sacm': writeSacm(before), 'new.sacm': writeSacm(edited(before, operations)) });
  const command = new Command();
  define(command);
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  try {
    await command.parseAsync([join(folder, 'old.sacm'), join(folder, 'new.sacm'), ...flags], { from: 'user' });
    return log.mock.calls.join('\n');
  } finally {
    log.mockRestore();
  }
}

test('a move is one line of text', async () => {
  expect(await diff([move])).toBe('~ Move G2 supports G3 (was: G2 supports G1)');
});

test('JSON keeps both links of a move, and names it besides', async () => {
  const { counts, changes, moves } = JSON.parse(await diff([move], '--json'));
  expect(counts).toEqual({ added: 1, changed: 0, removed: 1 });
  expect(changes.map(({ change, name }) => `${change} ${name}`).sort()).toEqual([
    'added G2 supports G3',
    'removed G2 supports G1',
  ]);
  expect(moves).toEqual([{ element_id: idOf(before, 'G2'), from: 'G2 supports G1', to: 'G2 supports G3' }]);
});

test('support that becomes a challenge is no move, nor is one link given up for two', async () => {
  const turned = await diff([link('RemoveSupportedBy', 'G2', 'G1'), link('AddChallenge', 'G2', 'G3')]);
  expect(turned).toContain('- Link G2 supports G1');
  expect(turned).toContain('+ Link G2 challenges G3');
  expect(await diff([move, link('AddSupportedBy', 'G2', 'G4')])).not.toContain('Move');
});
