import { expect, test } from 'vitest';
import { advisoriesOf } from '../../../../shared/assurance/checks/advisories.ts';
import { BUILT_IN_CATALOG } from '../../../../shared/assurance/guidelines/built-in/catalog.ts';
import { listedElements } from '../../../../shared/exchange/share/listed-fields.ts';
import { scopeOf } from '../../../../shared/exchange/share/scope.ts';
import { requireNode } from '../../../../shared/model/gsn/view.ts';
import { documentFromElements, requireElement } from '../../../../shared/model/sacm/document.ts';
import { readSacm } from '../../../../shared/model/sacm/read.ts';
import { writeSacm } from '../../../../shared/model/sacm/write.ts';
import { differences } from '../../../../shared/views/history/difference.ts';
import { caseFrom, edited, idOf, treeOf } from '../../../support/authoring.ts';

const defined = edited(caseFrom('The bolus is safe\n  It is limited\n  Solution: Test'), [
  { type: 'CreateTerm', create_ref: '$t', text: 'bolus', new_value: 'One dose', translations: { sv: 'En dos' } },
]);
const showAt = (id) => ({ type: 'AddTermContext', create_ref: '$c', source: { id: 'bolus' }, target: { id } });
const shown = edited(defined, [showAt('G1')]);
const update = (field, new_value) => ({ type: 'UpdateTerm', element: { id: 'T1' }, field, new_value });
const faultsOf = (doc) =>
  advisoriesOf(doc, BUILT_IN_CATALOG).filter((found) => found.message.includes('stands for a term'));

test('it is stored as Assurance Forge stores it, and a reader and a comparison see a context', () => {
  const xml = writeSacm(shown);
  expect(xml).toContain(`referencedArtifactElement="${idOf(shown, 'T1')}"`);
  expect(xml).toContain('content="assurance-forge:visible-term-context"');
  const shared = documentFromElements(listedElements(shown, scopeOf(shown), { notes: false, languages: ['sv'] }));
  expect(requireNode(shared, 'C1')).toMatchObject({ kind: 'context', statement: 'bolus: En dos' });
  expect(requireNode(readSacm(xml), 'C1')).toMatchObject({ kind: 'context', statement: 'bolus: One dose' });
  expect(differences(defined, shown).map(({ name }) => name)).toEqual(['C1', 'C1 is context for G1']);
});

test('it follows the term and its definition, and its translation is flagged with that of the term', () => {
  const doc = edited(shown, [update('value', 'push'), update('definition', 'One fast dose')], 'ai');
  expect(requireNode(doc, 'C1')).toMatchObject({
    statement: 'push: One fast dose',
    translations: { sv: 'push: En dos' },
  });
  expect(requireElement(doc, 'C1').fields['tag:casewright.translationReview.sv']).toBe('primary-changed');
  expect(faultsOf(doc)).toEqual([]);
});

test('words of its own stay, and a check says that they differ until it is mended', () => {
  const own = edited(shown, [{ type: 'UpdateElementText', element: { id: 'C1' }, new_value: 'Any dose' }]);
  expect(faultsOf(own)).toHaveLength(1);
  const doc = edited(own, [update('definition', 'One fast dose')]);
  expect(requireNode(doc, 'C1').statement).toBe('Any dose');
  const mended = edited(doc, faultsOf(doc)[0].fix.operations);
  expect(requireNode(mended, 'C1').statement).toBe('bolus: One fast dose');
  expect(faultsOf(mended)).toEqual([]);
  expect(faultsOf(readSacm(writeSacm(shown).replace('"One dose"', '"Two doses"')))).toHaveLength(1);
});

test('it stays drawn when it is unlinked and linked elsewhere', () => {
  const link = (type, id) => ({ type, source: { id: 'C1' }, target: { id } });
  const doc = edited(shown, [link('RemoveInContextOf', 'G1'), link('AddInContextOf', 'G2')]);
  expect(treeOf(doc)).toBe('G1 .G2 ..C1 .Sn1');
});

test('it stays drawn when it takes the place of its away context', () => {
  const doc = edited(shown, [
    { type: 'ExtractModule', element: { id: 'G2' }, text: 'Limits', create_ref: '$m' },
    { type: 'CreateClaim', create_ref: '$g', text: 'It is timed', target: { ref: '$m' } },
    { type: 'CreateAwayElement', create_ref: '$a', source: { id: 'C1' }, target: { ref: '$g' } },
    { type: 'InlineModule', element: { ref: '$m' } },
    { type: 'RemoveInContextOf', source: { id: 'C1' }, target: { id: 'G1' } },
  ]);
  expect(requireNode(doc, 'C1').parents).not.toEqual([]);
});

test('a second one, one on a solution and the removal of its term are refused', () => {
  expect(() => edited(shown, [showAt('G1')])).toThrow('G1 has that term as a context already');
  expect(() => edited(shown, [showAt('Sn1')])).toThrow('Only a goal or strategy takes a context');
  expect(() => edited(shown, [{ type: 'RemoveTerm', element: { id: 'T1' } }])).toThrow('still used by C1');
});
