import fc from 'fast-check';
import { expect, test } from 'vitest';
import { allFindings } from '../../../../shared/assurance/checks/check.ts';
import { setResolved, startThread } from '../../../../shared/assurance/comments/changes.ts';
import { BUILT_IN_CATALOG } from '../../../../shared/assurance/guidelines/built-in/catalog.ts';
import { shelvesOf } from '../../../../shared/assurance/open-items/entries.ts';
import { itemListReader } from '../../../../shared/assurance/open-items/list-reader.ts';
import { openItems } from '../../../../shared/assurance/open-items/open-items.ts';
import { suspectReader } from '../../../../shared/assurance/suspect/reader.ts';
import { totalOf } from '../../../../shared/model/gsn/reasons.ts';
import { snapshotOf } from '../../../../shared/views/reader/snapshot.ts';
import { assuredCase } from '../../../support/assured-case.ts';
import { caseFrom } from '../../../support/authoring.ts';
import { KeptCase, remove, reword, ROBOT } from '../../../support/kept-case.ts';
import { randomArguments } from '../../../support/random-argument.ts';
import { finding } from '../../../support/reviewing.ts';
import { sketch } from '../../../support/sketch.ts';
import { SAMPLE } from '../review/cases.ts';
import { Desk } from '../review/desk.ts';

const page = (snapshot, shelf = 'open', kind?) => itemListReader.page(snapshot, { shelf, kind }, 0, '2030-01-01');
const said = (items) => items.map(({ elementId, reason, kind = reason, why }) => `${elementId} ${kind} ${why}`).sort();

function expectWhole(snapshot) {
  const { items, counts } = openItems(snapshot);
  const { shelves } = shelvesOf(snapshot);
  expect(said(shelves.open)).toEqual(said(items));
  expect(page(snapshot).shelves.open).toBe(totalOf(counts));
  expect(page(snapshot).shelves.advice).toBe(shelves.advice.length);
  const all = Object.values(shelves).flat();
  expect(new Set(all.map(({ key }) => key)).size).toBe(all.length);
  const keys = (checks) => checks.map(({ key }) => key).sort();
  expect(keys(all.flatMap(({ check }) => check ?? []))).toEqual(keys(allFindings(snapshot.document, BUILT_IN_CATALOG)));
}

test('what is listed as open is the open items, and each finding of a check is listed once', () => {
  expectWhole(assuredCase().snapshot);
  fc.assert(
    fc.property(randomArguments, (doc) => expectWhole(snapshotOf(doc))),
    { seed: 7, numRuns: 40 },
  );
});

test('a goal with no support is one row, with the fix of the check', () => {
  expect(page(snapshotOf(sketch('G1>G2'))).rows).toMatchObject([
    { label: 'G2', kind: 'unsupported', check: { fix: { title: 'Mark undeveloped' } } },
  ]);
});

test('a review’s finding is open until it is dismissed, and is then among the closed', () => {
  const desk = new Desk(SAMPLE.document);
  const raised = finding('CL.2', 'secure and reliable');
  desk.review('G17', [[raised]]);
  expect(page(desk.snapshot, 'open', 'finding').rows).toMatchObject([{ finding: { message: raised.message } }]);
  desk.dismiss(desk.find('G17', raised));
  expect(page(desk.snapshot, 'open', 'finding').rows).toEqual([]);
  expect(page(desk.snapshot, 'closed').rows).toMatchObject([{ label: 'G17', finding: { status: 'dismissed' } }]);
  expectWhole(desk.snapshot);
});

test('a comment is not counted, and can be reached after its element has gone', () => {
  const kept = new KeptCase(caseFrom(ROBOT));
  const signed = { id: 'first', author: 'Author', at: '2030-01-01T10:00:00.000Z' };
  kept.put(startThread(kept.snapshot, kept.id('Sn3'), 'Which issue?', signed)).edit(remove('Sn3'));
  const { rows, shelves } = page(kept.snapshot, 'comments');
  expect(rows).toMatchObject([{ label: 'Sn3', place: 'other', thread: { element: 'deleted' } }]);
  expect(shelves).toMatchObject({ open: 0, comments: 1, closed: 0 });
  kept.put(setResolved(kept.snapshot, rows[0].thread.id, true, signed.author));
  expect(page(kept.snapshot).shelves).toMatchObject({ open: 0, comments: 0, closed: 1 });
});

test('each suspect row leads to the change behind it', () => {
  const kept = new KeptCase(caseFrom(ROBOT)).track().edit(reword('G2', 'It hits nobody'));
  const { rows } = page(kept.snapshot, 'open', 'suspect');
  expect(rows.length).toBeGreaterThan(1);
  for (const { origin } of rows)
    expect(suspectReader.origin(kept.snapshot, origin, 1)).toMatchObject({
      headline: 'G2 was reworded.',
      total: rows.length,
    });
});

test('stepping goes round, and turns the page', () => {
  const snapshot = snapshotOf(sketch(Array.from({ length: 60 }, (_, n) => `G1>G${n + 2}`).join(' ')));
  const last = itemListReader.step(snapshot, { shelf: 'open' }, undefined, -1);
  expect(last).toMatchObject({ position: 59, start: 50 });
  const from = { key: last.row.key, position: last.position };
  expect(itemListReader.step(snapshot, { shelf: 'open' }, from, 1)).toMatchObject({ position: 0, start: 0 });
});
