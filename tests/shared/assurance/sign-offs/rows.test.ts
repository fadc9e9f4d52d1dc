import { expect, test } from 'vitest';
import { assuranceDigest } from '../../../../shared/assurance/sign-offs/digest.ts';
import { offerFor } from '../../../../shared/assurance/sign-offs/offer.ts';
import { standingOf } from '../../../../shared/assurance/sign-offs/standing.ts';
import { approvalOf } from '../../../../shared/assurance/sign-offs/views.ts';
import { rowLinkTag } from '../../../../shared/assurance/tables/links.ts';
import { putTable } from '../../../../shared/assurance/tables/records.ts';
import { tablesOf } from '../../../../shared/assurance/tables/tables.ts';
import { setTag } from '../../../../shared/change/edit/operation.ts';
import { follow, recordsSeen } from '../../../../shared/files/followed.ts';
import { tableFromText } from '../../../../shared/files/read-table.ts';
import { FOLLOWERS } from '../../../../shared/registry/followers.ts';
import { caseFrom } from '../../../support/authoring.ts';
import { KeptCase, ROBOT } from '../../../support/kept-case.ts';

const LOG = 'ID,Requirement,Limit\nR1,Stop on a fault,3 s\nR2,Work indoors,30 °C\n';
const TIGHTER = LOG.replace('3 s', '2 s');
const TABLE = { id: 'needs', name: 'Needs', path: 'needs.csv', idColumn: 'ID', textColumn: 'Requirement' };

async function saved(kept, text) {
  const filesAt = async (name) => (text ? [{ name, size: 1, modified: 0, bytes: async () => Buffer.from(text) }] : []);
  return kept.put(recordsSeen(await follow(FOLLOWERS, kept.snapshot, filesAt)));
}

/** R1 is linked to `label`. */
async function linked(label = 'G4') {
  const kept = await saved(new KeptCase(caseFrom(ROBOT)).put(putTable(TABLE, tableFromText(TABLE.path, LOG))), LOG);
  const [table] = tablesOf(kept.records);
  return kept.edit(setTag({ id: label }, rowLinkTag(table, table.rows[0])));
}

const lapsed = (kept) =>
  ['G1', 'S1', 'G2', 'G3', 'G4', 'Sn2'].filter((label) => standingOf(kept.snapshot, kept.id(label)) === 'lapsed');
const said = (kept) => approvalOf(kept.snapshot, kept.id('G1')).signOffs[0].differences.map(({ summary }) => summary);

test.each([
  ['changed', TIGHTER, 'has changed'],
  ['removed', LOG.replace(/R1.*\n/, ''), 'has changed'],
  ['repeated', `${LOG}R1,Stop at once,1 s\n`, 'has changed'],
  ['in a file that is gone', undefined, 'cannot be read now'],
])('a row that is %s lapses the approvals that rest on it, in a clone too, until it is back', async (_, text, why) => {
  const kept = await saved(KeptCase.from((await linked()).sign('G1', 'branch').files()), text);
  expect(lapsed(kept)).toEqual(['G1', 'S1', 'G4']);
  expect(said(kept)).toEqual([`A row linked to G4 ${why}.`]);
  expect(JSON.stringify(assuranceDigest(kept.snapshot, () => true))).not.toMatch(/Needs|R1/);
  expect(lapsed(await saved(kept, LOG))).toEqual([]);
});

test('the row of a context lapses all that inherit the context', async () => {
  const kept = await saved((await linked('C1')).sign('G1', 'branch'), TIGHTER);
  expect(lapsed(kept)).toEqual(['G1', 'S1', 'G2', 'G3', 'G4', 'Sn2']);
});

test.each([
  ['another row', LOG.replace('30 °C', '40 °C')],
  ['a new row', `${LOG}R3,Warn,1 s\n`],
  ['the order and the separator', 'Limit;ID;Requirement\n30 °C;R2;Work indoors\n3 s;R1;Stop on a fault\n'],
])('a change of %s lapses nothing', async (_, text) => {
  expect(lapsed(await saved((await linked()).sign('G1', 'branch'), text))).toEqual([]);
});

test('clearing the suspicion does not renew an approval, and signing again covers the row as it then is', async () => {
  const kept = (await saved((await linked()).sign('G1', 'branch'), TIGHTER)).clear();
  expect(lapsed(kept)).toEqual(['G1', 'S1', 'G4']);
  expect(lapsed(kept.sign('G1', 'branch'))).toEqual([]);
  expect(lapsed(await saved(kept, LOG))).toEqual(['G1', 'S1', 'G4']);
});

test('a row that could not be read at signing was not approved', async () => {
  const kept = (await saved(await linked(), undefined)).sign('G1', 'branch');
  expect(said(await saved(kept, LOG))).toEqual(['A row linked to G4 could not be read at signing.']);
});

test('a sign-off is offered anew when the row changes before it is given', async () => {
  const kept = await linked();
  const version = () => offerFor(kept.snapshot, kept.id('G4'), 'element').version;
  const before = version();
  await saved(kept, TIGHTER);
  expect(version()).not.toBe(before);
});
