import { expect, test } from 'vitest';
import { isEnglish } from '../../../../shared/assurance/checks/words.ts';
import { listedElements } from '../../../../shared/exchange/share/listed-fields.ts';
import { scopeOf } from '../../../../shared/exchange/share/scope.ts';
import { languagesOf } from '../../../../shared/model/gsn/languages.ts';
import { requireNode } from '../../../../shared/model/gsn/view.ts';
import { emptyDocument, requireElement } from '../../../../shared/model/sacm/document.ts';
import { readSacm } from '../../../../shared/model/sacm/read.ts';
import { writeSacm } from '../../../../shared/model/sacm/write.ts';
import { caseFrom, edited } from '../../../support/authoring.ts';

const markedAs = (doc, field) => edited(doc, [{ type: 'SetLanguage', field }]);
const withGoal = (doc, more = {}) =>
  edited(doc, [{ type: 'CreateClaim', create_ref: '$g', text: 'Die Tür hält', ...more }]);
const marksIn = (doc) => [...new Set(writeSacm(doc).match(/(?<= lang=")[^"]*/g))];
const start = caseFrom('Die Pumpe ist sicher\n  Solution: Prüfbericht');

test('the text so far, new text and the file take the language, and no word changes', () => {
  const doc = readSacm(writeSacm(withGoal(markedAs(start, 'de'))));
  expect(languagesOf(doc)).toEqual({ primary: 'de', others: [] });
  expect(marksIn(doc)).toEqual(['de']);
  expect(requireNode(doc, 'G1').statement).toBe('Die Pumpe ist sicher');
  expect(['G1', 'Sn1', 'G2'].filter((label) => isEnglish(requireNode(doc, label)))).toEqual([]);
  expect(marksIn(markedAs(doc, 'en'))).toEqual(['en']);
  expect(() => markedAs(doc, 'de')).toThrow('changes nothing');
});

test('a case without text keeps its language, also for a reader', () => {
  const doc = readSacm(writeSacm(markedAs(emptyDocument('Test', 'test'), 'pt-BR')));
  expect(requireNode(withGoal(doc), 'G1').language).toBe('pt-BR');
  expect(listedElements(doc, scopeOf(doc), { notes: false })[0].fields.lang).toBe('pt-BR');
  expect(listedElements(doc, scopeOf(doc), { notes: false, languages: ['sv'] })[0].fields.lang).toBeUndefined();
});

test('new text follows a file that marks only its statements', () => {
  const doc = readSacm(writeSacm(start).replaceAll('lang="en"', 'lang="de"'));
  expect(requireNode(withGoal(doc), 'G2').language).toBe('de');
  expect(requireNode(withGoal(doc, { text: 'Holds', translations: { de: 'Hält' } }), 'G2').language).toBe('en');
  const told = edited(doc, [{ type: 'SetField', element: { id: 'M1' }, field: 'narrative', new_value: 'Zur Pumpe' }]);
  expect(requireElement(told, 'M1').fields.lang).toBe('de');
});

test('a name that the file marks is marked anew, and text in a third language is not', () => {
  const xml = writeSacm(withGoal(start))
    .replace('<name />', '<name lang="en" content="Pumpe" />')
    .replace('lang="en" content="Die Tür hält"', 'lang="sv" content="Dörren håller"');
  const doc = markedAs(readSacm(xml), 'de');
  expect(writeSacm(doc)).toContain('<name lang="de" content="Pumpe" />');
  expect(marksIn(doc)).toEqual(['de', 'sv']);
});

test('a language that is a translation already is refused, and so is what is no code', () => {
  const doc = edited(start, [{ type: 'UpdateElementText', element: { id: 'G1' }, translations: { sv: 'Säker' } }]);
  expect(() => markedAs(doc, 'sv')).toThrow('G1 has a translation into that language');
  expect(requireNode(markedAs(doc, 'de'), 'G1').translations).toEqual({ sv: 'Säker' });
  expect(() => markedAs(doc, 'German')).toThrow('not a language code');
});
