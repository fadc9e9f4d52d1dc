import { afterEach, beforeEach, expect, test } from 'vitest';
import { propose as proposeIn } from '../../../../shared/change/draft/staging.ts';
import { takeFromOutside } from '../../../../shared/change/history/acts.ts';
import { AgentDesk } from '../../../support/agent-desk.ts';
import { edited } from '../../../support/authoring.ts';
import { at, create, on, propose, reword, subGoal, support } from '../../../support/operations.ts';

let desk, agent;
beforeEach(async () => {
  desk = await AgentDesk.open();
  agent = await desk.agent();
});
afterEach(() => desk.close());

const SIGNS = { added: '+', changed: '~', removed: '-' };
const told = (lines) => lines.map(({ change, kind, name }) => `${SIGNS[change]} ${kind} ${name}`);
const titles = () => desk.rows().map(({ title }) => title);
const acceptedText = (id) => desk.state.accepted.elements.get(id)?.fields.text;

async function linesOf(...operations) {
  await agent.change('begin_change_group', { title: 'Work' });
  expect((await agent.change('stage_operations', { operations })).error).toBeUndefined();
  return desk.row('Work').lines;
}

test('a branch is told as GSN, with links counted apart', async () => {
  const lines = await linesOf(
    create('Strategy', '$s', 'Over the steps.'),
    support('$s', 'G13'),
    ...subGoal('$s', 'One.'),
    on('ClearUndeveloped', 'G13'),
  );
  expect(told(lines)).toEqual([
    '+ Strategy S7',
    '+ Goal G24',
    '~ Goal G13',
    '+ Link S7 supports G13',
    '+ Link G24 supports S7',
  ]);
  expect(lines[2].fields).toEqual([{ title: 'Status', before: 'undeveloped', after: '' }]);
  expect(desk.row('Work').counts).toMatchObject({ element: { added: 2, changed: 1 }, link: { added: 2 } });
});

test('a removal shows the links that go with it, and a move is one line', async () => {
  const lines = await linesOf(on('RemoveElement', 'G5'), { type: 'MoveUnder', source: at('G13'), target: at('S2') });
  expect(told(lines).sort()).toEqual([
    '- Goal G5',
    '- Link G5 supports S2',
    '- Link Sn4 supports G5',
    '~ Move G13 supports S2 (was: G13 supports S4)',
  ]);
  expect(desk.row('Work')).toMatchObject({ lineCount: 4, counts: { link: { added: 0, changed: 1, removed: 2 } } });
});

test('glossary, evidence, translations and claim points are told in words', async () => {
  const lines = await linesOf(
    create('Term', '$t', 'KVO', { new_value: 'Keep vein open.', translations: { ja: '静脈確保' } }),
    on('UpdateTerm', '$t', { field: 'category', new_value: 'CAT1' }),
    on('UpdateTerm', '$t', { field: 'external_reference', new_value: 'Manual, 3.2' }),
    on('SetEvidenceAttribute', 'Sn4', { field: 'controlled_environment', new_value: 'Vault' }),
    on('CreateClaimPoint', 'Sn4', { create_ref: '$p', text: 'Calibrated.' }),
    reword('G8', 'The risk of interrupted therapy is low.'),
  );
  expect(lines.map(({ kind, name, fields }) => [`${kind} ${name}`, ...fields.map(({ title }) => title)])).toEqual([
    ['Term KVO', 'Definition', 'Japanese', 'Source', 'Categories'],
    ['Evidence of Sn4', 'Controlled environment'],
    ['Solution Sn4', 'Claim point', 'ACP2 text'],
    ['Goal G8', 'Statement', 'Japanese to review'],
  ]);
  expect(JSON.stringify(lines.map(({ fields }) => fields))).not.toMatch(/-pump|casewright\./);
});

test('a group names its dependencies first, comes with them, and returns with them on undo', async () => {
  const { created_element_ids: made } = await propose(agent, 'Parent', subGoal('S4', 'Above.'));
  await propose(agent, 'Wording', [reword('G2', 'Alone.')]);
  await propose(agent, 'Child', [on('ClearUndeveloped', made.$g), ...subGoal(made.$g, 'Below.')]);
  expect(desk.rows().map(({ verdict }) => verdict.alsoAccepts.map(({ title }) => title))).toEqual([[], [], ['Parent']]);
  const { id, verdict } = desk.row('Child');
  await desk.changes.accept({ groups: [id] }, verdict.version);
  expect([titles(), acceptedText(made.$g)]).toEqual([['Wording'], 'Above.']);
  await desk.reload();
  await desk.undo();
  expect([titles(), acceptedText(made.$g)]).toEqual([['Parent', 'Wording', 'Child'], undefined]);
});

test("one element's changes are accepted with the link that gives it its place, and the rest stays", async () => {
  const { created_element_ids: made } = await propose(agent, 'Two', [
    ...subGoal('S4', 'One.', '$a'),
    ...subGoal('S4', 'Two.', '$b'),
  ]);
  const expected = ['+ Goal G25', '+ Link G25 supports S4'];
  expect(told(desk.changes.at(made.$b)[0].lines)).toEqual(expected);
  expect(told(desk.changes.preview({ element: made.$b }).parts[0].lines)).toEqual(expected);
  await desk.accept({ element: made.$b });
  expect([acceptedText(made.$a), acceptedText(made.$b)]).toEqual([undefined, 'Two.']);
  expect(told(desk.row('Two').lines)).toEqual(['+ Goal G24', '+ Link G24 supports S4']);
});

test('only the version that was on the screen is accepted', async () => {
  const { group_id } = await propose(agent, 'Shifty', [reword('G2', 'Seen.')]);
  const [{ verdict }, summary] = [desk.row('Shifty'), desk.changes.summary()];
  await agent.change('replace_change_group', { group_id, operations: [reword('G2', 'Unseen.')] });
  for (const version of [verdict.version, summary.version])
    await expect(desk.changes.accept({ groups: [group_id] }, version)).rejects.toMatchObject({ code: 'stale_version' });
  expect(acceptedText('G2-pump')).toMatch(/^The hazard log/);
});

test('a dependant that is kept needs attention, is still told in full, and is left out of "Accept all"', async () => {
  const parent = await propose(agent, 'Parent', subGoal('S4', 'Above.'));
  await desk.edit([reword(parent.created_element_ids.$g, 'Better.')]);
  await propose(agent, 'Wording', [reword('G2', 'Alone.')]);
  expect(desk.changes.summary().own).toMatchObject([{ title: 'Your edits to "Parent"' }]);
  expect(desk.changes.dependants(parent.group_id)).toMatchObject([{ source: 'human' }]);
  await desk.changes.reject([parent.group_id]);
  await desk.acceptAll();
  const [row, ...others] = desk.rows();
  expect(others).toEqual([]);
  expect(row).toMatchObject({ needsAttention: true, lines: [{ name: 'G24', fields: [{ after: 'Better.' }] }] });
  expect(row.verdict.reason).toBe('It changes G24, which is not in the case.');
});

test('after a change from outside, what still applies is carried over and nothing overwrites the newer text', async () => {
  await propose(agent, 'Fits', [reword('G2', 'Proposed for G2.')]);
  await propose(agent, 'Overtaken', [reword('G3', 'Proposed for G3.')]);
  await desk.workspace.change((state) =>
    takeFromOutside(state, edited(state.accepted, [reword('G3', 'Newer.')]), 'Pulled', '2026-01-01T00:00:00Z'),
  );
  await desk.acceptAll();
  expect([acceptedText('G2-pump'), acceptedText('G3-pump')]).toEqual(['Proposed for G2.', 'Newer.']);
  expect(desk.rows()).toMatchObject([
    { title: 'Overtaken', verdict: { reason: 'It changes G3, which has been changed since.' } },
  ]);
});

test('an acceptance that fails while it is stored leaves the draft whole, and can be made again', async () => {
  await propose(agent, 'Wording', [reword('G2', 'New.')]);
  desk.workspace.db.events.hook('creating', () => {
    throw new Error('The power went.');
  });
  await expect(desk.acceptAll()).rejects.toThrow('The power went.');
  await desk.reload();
  expect([titles(), desk.state.head.history.seq]).toEqual([['Wording'], 0]);
  await desk.acceptAll();
  expect([titles(), acceptedText('G2-pump')]).toEqual([[], 'New.']);
});

test('500 groups are paged, and accepted in one step that can be undone', async () => {
  await desk.workspace.change((start) => {
    let state = start;
    for (let n = 0; n < 500; n++) {
      const details = { title: `Group ${n}`, source: 'mcp', sourceLabel: 'Agent' };
      ({ state } = proposeIn(state, details, subGoal('G12', `Goal ${n}.`), desk.workspace.stagingContext()));
    }
    return { state };
  });
  const page = desk.changes.page(desk.changes.pageOf('group-500'), [], false);
  expect(page).toMatchObject({ start: 480, total: 500, rows: { length: 20 } });
  await desk.changes.accept({ groups: page.summary.acceptable }, page.summary.version);
  expect(desk.changes.page(480, [], false)).toMatchObject({ start: 0, total: 0 });
  await desk.undo();
  expect(desk.changes.tally()).toEqual({ groups: 500, needAttention: 0 });
});

test('with a draft open, glossary and module edits work, and join it only where they touch it', async () => {
  const { created_element_ids: made } = await propose(await desk.agent('Writer'), 'Define', [
    create('Term', '$t', 'KVO', { new_value: 'Keep vein open.' }),
    create('Module', '$m', 'Mechanics'),
  ]);
  const joins = async (...operations) => (await desk.edit(operations)).joinedDraft;
  expect(await joins(create('Term', '$t', 'bolus', { new_value: 'One dose.' }))).toBe(false);
  expect(await joins(create('Module', '$m', 'Network'))).toBe(false);
  expect(await joins(on('UpdateTerm', made.$t, { field: 'definition', new_value: 'The lowest rate.' }))).toBe(true);
  expect(await joins(on('UpdateElementName', made.$m, { new_value: 'Drive' }))).toBe(true);
  await desk.acceptAll();
  const { elements } = desk.state.accepted;
  expect([elements.get(made.$t).fields.text, elements.get(made.$m).fields.name]).toEqual(['The lowest rate.', 'Drive']);
});
