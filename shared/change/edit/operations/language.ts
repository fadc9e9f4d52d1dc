import { languagesOf, WORDED_TYPES } from '../../../model/gsn/languages.ts';
import { ELSEWHERE } from '../../../model/gsn/modular.ts';
import { NARRATIVE, narrativeField } from '../../../model/gsn/narrative.ts';
import type { SacmDocument } from '../../../model/sacm/document.ts';
import { byRank, isRelationship, labelOf, languageOf, type SacmElement } from '../../../model/sacm/element.ts';
import { Refusal } from '../../../refusal.ts';
import type { Handler } from '../batch.ts';

export const hasWords = ({ fields }: SacmElement): boolean => Boolean(fields.text ?? fields[NARRATIVE]);

/** What is marked as being in the case's language, or will be once it has words. An away element has its original's. */
function inCaseLanguage(doc: SacmDocument): SacmElement[] {
  const { primary } = languagesOf(doc);
  return [...doc.elements.values()]
    .filter((element) => {
      if (languageOf(element) !== primary || isRelationship(element) || ELSEWHERE.module in element.fields)
        return false;
      return hasWords(element) || (WORDED_TYPES.includes(element.type) && !element.refs.citedElement);
    })
    .sort(byRank);
}

/** Says which language the primary text is in. It changes no words, and leaves text that is marked as a third language. */
export const SetLanguage: Handler = (batch, { field: code = '' }) => {
  if (!/^[a-z]{2,3}(-[A-Za-z0-9]{2,8})*$/.test(code))
    throw new Refusal(`"${code}" is not a language code, such as de or pt-BR.`);
  const doc = batch.finish();
  const root = batch.get(doc.root);
  const elements = [...inCaseLanguage(doc), root];
  const translated = elements.find(
    ({ fields }) => fields[`text:${code}`] ?? fields[`name:${code}`] ?? fields[narrativeField(code)],
  );
  if (translated && languageOf(translated) !== code)
    throw new Refusal(
      `${translated === root ? 'The case' : labelOf(translated)} has a translation into that language, so its primary text cannot be in it too. ` +
        'To read or hand out the case in it, choose it with the language button.',
    );
  for (const { id } of elements) batch.set(id, 'lang', code === 'en' ? '' : code);
};
