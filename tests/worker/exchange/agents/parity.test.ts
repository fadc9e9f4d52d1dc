import { afterEach, beforeEach, expect, test } from 'vitest';
import { putTable, TABLES_OPEN_TO_AGENTS } from '../../../../shared/assurance/tables/records.ts';
import { OPEN_OPERATIONS, OPERATIONS } from '../../../../shared/change/edit/operation.ts';
import { observationRecord } from '../../../../shared/model/citations/pins.ts';
import { ALL_DETAILS, BUILT_IN, rulesOf } from '../../../../shared/model/gsn/fields.ts';
import { putRecord } from '../../../../shared/model/records/record.ts';
import { requireElement } from '../../../../shared/model/sacm/document.ts';
import { fieldsOf } from '../../../../shared/model/sacm/element.ts';
import { elementFields } from '../../../../shared/views/inspector/fields.ts';
import { AgentDesk } from '../../../support/agent-desk.ts';
import { at, create, on, propose, reword, subGoal } from '../../../support/operations.ts';

// Whatever a person can author, an agent can propose. A new field or operation fails here until it says how.

let desk, agent;
beforeEach(async () => {
  desk = await AgentDesk.open();
  await desk.openSource('Doors', 'The door shall open within 2 s.');
  const rows = ['H1', 'H2'].map((id, index) => ({ place: `line ${index + 2}`, cells: [id, `Hazard ${id}`] }));
  for (const name of ['Hazards', 'Secret'])
    await desk.workspace.putRecords(
      putTable(
        { id: name, name, idColumn: 'ID', textColumn: 'Text' },
        { headings: ['ID', 'Text'], rows, relations: [] },
      ),
    );
  await desk.workspace.putRecords([putRecord(TABLES_OPEN_TO_AGENTS, 'Hazards', true)]);
  agent = await desk.agent();
  await agent.change('begin_change_group', { title: 'Parity' });
});
afterEach(() => desk.close());

const stage = (...operations) => agent.change('stage_operations', { operations });
const element = async (id) => (await agent.call('get_element', { id })).element;
const set = (id, field, new_value) => on('SetField', id, { field, new_value });
const row = (type, id, table = 'hazards') => on(type, id, { source: at(table), text: 'H1' });
const cite = on('AddCitation', 'G4', { source: at('S1'), text: 'open within 2 s' });
const citeFile = [create('AwayElement', '$a', 'supplier.sacm', { source: at('G1'), target: at('S1') })];
const confidence = [
  on('CreateClaimPoint', 'Sn4', { create_ref: '$p', new_value: 'Trust' }),
  on('CreateConfidenceArgument', '$p', { create_ref: '$c', text: 'The test is sound.' }),
];

/** For each row of the table that has operations of its own: a batch that writes it, or why no agent may. */
const WRITTEN_BY = {
  statement: [reword('G2', 'Other words.')],
  translation: [on('UpdateElementText', 'G2', { translations: { de: 'Andere Worte.' } })],
  narrative_translation: [
    on('SetField', 'G2', { field: 'narrative', new_value: 'Prose.', translations: { de: 'Prosa.' } }),
  ],
  translation_review: [on('UpdateElementText', 'G2', { translations: { de: 'Andere Worte.' } })],
  declaration: [on('SetDefeated', 'G2')],
  undeveloped: [on('SetUndeveloped', 'S1')],
  defeated: [on('SetDefeated', 'Sn3')],
  uninstantiated: [on('SetUninstantiated', 'G2')],
  link_operator: [{ type: 'MarkLink', source: at('G2'), target: at('S1'), field: 'multiplicity', new_value: 'n' }],
  link_choice: [{ type: 'MarkLink', source: at('G2'), target: at('S1'), field: 'choice' }],
  pattern: [{ type: 'ApplyPattern', source: at('alarp') }],
  literal_braces: 'Only the words of a row write it, when a pattern is applied.',
  term: [create('Term', '$t', 'EPB', { new_value: 'A brake.' })],
  source: [on('UpdateTerm', 'T1', { field: 'external_reference', new_value: 'ISO 1' })],
  expires: [on('SetExpiry', 'Sn3', { new_value: '2040-01-01' })],
  citation: [cite],
  row_link: [row('LinkRow', 'G4')],
  covers: [on('CoverTable', 'S1', { source: at('Hazards') })],
  claim_point: confidence,
  claim_point_name: confidence,
  claim_point_module: confidence,
  name: [on('UpdateElementName', 'G2', { new_value: 'Dose' })],
  label: [on('SetLabel', 'G2', { new_value: 'G2a' })],
  renumbering: [{ type: 'Renumber', field: 'hierarchical' }],
  notation: [{ type: 'SetNotation', field: 'cae' }],
  project_field: [{ type: 'DefineField', text: 'ASIL', new_value: 'A, B' }],
  order: [{ type: 'ReorderChild', source: at('G2'), target: at('S1'), new_value: '2' }],
  shape: [create('Solution', '$e', 'Test')],
  public: [on('SetModuleMark', 'G2', { field: 'public' })],
  by_contract: [create('Claim', '$g', 'Needed.'), on('SupportByContract', '$g', { text: 'Contract' })],
  module_reference: [
    create('Module', '$m', 'Other'),
    create('Claim', '$g', 'Offered.', { target: at('$m') }),
    create('AwayElement', '$a', undefined, { source: at('$m'), target: at('G1') }),
  ],
  away_source: citeFile,
  away_module: citeFile,
  away_label: citeFile,
  challenge_kind: [
    create('CounterClaim', '$c', 'The manual is out of date.'),
    { type: 'AddChallenge', source: at('$c'), target: at('C1'), field: 'evidence' },
  ],
  ...Object.fromEntries(
    ['outcome', 'decided_by', 'decided_because', 'decided_on', 'decided_wording'].map((key) => [
      key,
      'A person decides.',
    ]),
  ),
  language: 'New text is in the language of the case.',
  pin: 'It says that a person has taken these very bytes as evidence.',
  pinned_result: 'A person attaches the result of a query. An agent proposes the query, with submit_proposal.',
  provenance: 'A projection writes it. An agent proposes the projection, with submit_proposal.',
  original_label: 'An import writes it.',
  imported_from: 'An import writes it.',
  counted_label: 'An import writes it.',
  gid: 'Only files have it.',
  conflicts: 'A merge writes it.',
};

const ONLY_THE_APP = {
  SetLanguage: 'It says what the words of people are in, and decides which checks read them.',
  AddTermContext: 'It shows a definition again. An agent defines the term, or writes a context with CreateContext.',
  SetTag: 'It would write any row of the table unchecked. WRITTEN_BY has the operation for each.',
  ConfirmTranslation: "It is a person's word that a translation is right.",
  DecideChallenge: "It is a person's word. An agent proposes an answer or a defeat, with AddChallenge and SetDefeated.",
  PasteValues: 'It copies what SetField writes.',
  Graft: 'It imports a file, whose elements the open operations can make.',
};

test('every operation is open to agents, or has a reason not to be', () => {
  const closed = Object.keys(OPERATIONS).filter((type) => !Object.hasOwn(OPEN_OPERATIONS, type));
  expect(closed.sort()).toEqual(Object.keys(ONLY_THE_APP).sort());
});

test('an agent writes every built-in field, but for those that have a reason', async () => {
  expect(Object.keys(WRITTEN_BY).sort()).toEqual(Object.keys(BUILT_IN).sort());
  for (const [key, operations] of Object.entries(WRITTEN_BY)) {
    if (typeof operations === 'string') continue;
    expect((await agent.change('replace_change_group', { operations })).error, key).toBeUndefined();
    const { accepted, working } = desk.state;
    const written = working.elements.values().flatMap((now) =>
      fieldsOf(now)
        .filter(([field, value]) => accepted.elements.get(now.id)?.fields[field] !== value)
        .map(([field]) => rulesOf(now.type, field).key),
    );
    expect(written).toContain(key);
  }
});

/** For the details that have a form of their own. */
const VALID = { indicator: 'mean "Rate" in "Hazards" by "Day" <= 0.5 over 90 days, at most 30 days old' };

test('an agent sets and reads back every detail that the inspector offers', async () => {
  const link = (await agent.call('get_element', { id: 'Sn3' })).relationships_from_here[0].id;
  const offered = new Set();
  for (const name of ['G2', 'S1', 'C1', 'Sn3', link]) {
    const { id } = requireElement(desk.state.working, name);
    const { rows } = elementFields(desk.state.working, id);
    const valueOf = ({ key, type, choices }) =>
      VALID[key] ?? choices?.at(-1) ?? (type === 'date' ? '2031-02-03' : `Its ${key}`);
    expect((await stage(...rows.map((each) => ({ ...each.setBy, new_value: valueOf(each) })))).error).toBeUndefined();
    const { fields, evidence, cse_assessment } = await element(id);
    const told = { ...fields, ...evidence?.columns, location: evidence?.location, ...cse_assessment?.columns };
    expect(told).toMatchObject(Object.fromEntries(rows.map((each) => [each.setBy.field, valueOf(each)])));
    for (const { key } of rows) offered.add(key);
  }
  expect([...offered].sort()).toEqual(ALL_DETAILS.map(({ key }) => key).sort());
});

test('an undeclared field is read and proposed by its heading, and a misspelling makes no new one', async () => {
  const tags = { 'casewright.import.ASIL': 'B', 'casewright.import.type': 'Timing', 'acme.safetyLevel': '2' };
  await desk.edit(Object.entries(tags).map(([field, new_value]) => on('SetTag', 'G2', { field, new_value })));
  expect((await element('G2')).fields).toEqual({ ASIL: 'B', 'casewright.import.type': 'Timing', 'Safety level': '2' });
  expect((await stage(set('G2', 'ASLI', 'D'))).error).toMatch(/Use one of: .*ASIL/);
  expect((await stage({ ...set('G2', 'ASIL', 'D'), old_value: 'A' })).error_code).toBe('stale_value');
  for (const field of ['casewright.evidence.pin', 'casewright.translationReview.ja'])
    expect((await stage(set('G2', field, 'x'))).isError).toBe(true);
  await stage(set('G2', 'ASIL', 'D'), set('G2', 'Safety level', ''), ...subGoal('S1', 'More.'), set('$g', 'ASIL', 'C'));
  const { outline } = await agent.call('get_outline', { root_id: 'S1', depth: 2, fields: true });
  expect(outline).toMatch(/Goal G2 .*\| ASIL: D \| casewright.import.type: Timing\n.*More\. \| ASIL: C$/s);
  expect(requireElement(desk.state.accepted, 'G2').fields['tag:casewright.import.ASIL']).toBe('B');
});

test('citations and links to rows come and go, and a table that is not open stays unknown', async () => {
  const cover = on('CoverTable', 'S1', { source: at('Hazards'), field: 'id', new_value: 'H1 | H2' });
  await stage(cite, row('LinkRow', 'G4'), cover);
  expect(await element('G4')).toMatchObject({ citations: [{}], rows: [{ table: 'Hazards', row: 'H1' }] });
  expect((await element('S1')).covers).toEqual(['Hazards, where ID is H1 or H2']);
  expect((await stage(row('LinkRow', 'G4'))).error).toContain('already');
  expect((await stage(row('LinkRow', 'G4', 'Secret'))).error).toContain('No table "Secret" is open');
  const uncover = on('UncoverTable', 'S1', { source: at('Hazards') });
  const undone = await stage(on('RemoveCitation', 'G4', { text: cite.text }), row('UnlinkRow', 'G4'), uncover);
  expect(undone.this_group).toEqual({ added: 0, modified: 0, removed: 0 });
});

test('a proposal that makes expired evidence look current says so before it is accepted', async () => {
  await desk.edit([on('SetExpiry', 'Sn3', { new_value: '2020-01-01' })]);
  await desk.workspace.putRecords([observationRecord({ today: '2026-01-01', files: [] })]);
  const { group_id } = await propose(agent, 'Extend', [on('SetExpiry', 'Sn3', { new_value: '2040-01-01' })]);
  expect(desk.changes.preview({ groups: [group_id] }).consequences.join()).toMatch(/Sn3.*2020-01-01/);
});
