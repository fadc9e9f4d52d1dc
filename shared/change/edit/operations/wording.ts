import { Refusal } from '../../../refusal.ts';
import { elementsLabelled } from '../../../model/sacm/document.ts';
import {
  labelOf,
  languageOf,
  withPrefix,
  type Fields,
  type Id,
  type SacmElement,
} from '../../../model/sacm/element.ts';
import {
  CLAIM_POINT_KEY,
  NAME_REVIEW,
  TAG,
  TAGGED_ROLES,
  TRANSLATED_NAME_KEY,
  TRANSLATION_REVIEW,
} from '../../../model/sacm/tags.ts';
import { checkOldValue, setValue, type Batch, type Handler } from '../batch.ts';
import type { Prefix } from '../labels.ts';
import type { Operation } from '../operation.ts';
import { languagesOf } from '../../../model/gsn/languages.ts';
import { ELSEWHERE } from '../../../model/gsn/modular.ts';
import { NARRATIVE, narrativeReview } from '../../../model/gsn/narrative.ts';

const NEEDS_PRIMARY = 'Translations need the primary text too, or the element would be empty for most readers.';

function checkNotPrimary({ translations = {} }: Operation, primary: string): void {
  if (Object.hasOwn(translations, primary))
    throw new Refusal(
      `\`translations\` must not hold "${primary}": that is the primary language, which goes in the text itself.`,
    );
}

/** The language of the case. Where that is only inferred, text that comes with a translation into it is English. */
export function languageForNew(batch: Batch, { translations = {} }: Operation): string {
  const { primary } = languagesOf(batch.start);
  return Object.hasOwn(translations, primary) ? languageOf(batch.get(batch.start.root)) : primary;
}

/** The fields for the text of a new element, in the language of the case. */
export function newText(batch: Batch, text: string | undefined, operation: Operation): Fields {
  const lang = languageForNew(batch, operation);
  checkNotPrimary(operation, lang);
  const fields: Fields = { text, lang };
  for (const [language, translation] of Object.entries(operation.translations ?? {})) {
    if (!text) throw new Refusal(NEEDS_PRIMARY);
    fields[`text:${language}`] = translation;
    if (translation && batch.context.author === 'ai') fields[`${TRANSLATION_REVIEW}${language}`] = 'ai';
  }
  return fields;
}

/** The field that holds an element's statement. A file may keep it as the name. */
const statementField = ({ fields }: SacmElement): 'text' | 'name' => (!fields.text && fields.name ? 'name' : 'text');

/** The first words of an element are its statement, in whatever language they are written. */
function writeFirstWords(batch: Batch, id: Id, translations: Readonly<Record<string, string>>): boolean {
  const [language, text] = Object.entries(translations)[0] ?? [];
  if (!language || !text) return false;
  if (batch.context.author === 'ai' || Object.keys(translations).length > 1) throw new Refusal(NEEDS_PRIMARY);
  batch.set(id, `text:${language}`, '');
  batch.set(id, `${TRANSLATION_REVIEW}${language}`, '');
  batch.set(id, 'lang', language === 'en' ? '' : language);
  batch.set(id, 'text', text);
  return true;
}

/** Rewords a description or a name. Translations alone leave the primary text as it is. */
export function reword(batch: Batch, element: SacmElement, field: 'text' | 'name', operation: Operation): void {
  const { id, fields } = element;
  const { new_value: primary, translations = {} } = operation;
  if (primary === undefined && operation.translations === undefined)
    throw new Refusal('Give `new_value`, `translations` or both.');
  checkNotPrimary(operation, languageOf(element));
  // An element with no text shows its name, so that is what a caller has seen.
  const shown = fields[field] ?? (operation.old_value ? fields.name : '');
  checkOldValue(operation, shown);
  const isBlank = field === 'text' && primary === undefined && !fields.text && !fields.name;
  if (isBlank && writeFirstWords(batch, id, translations)) return;
  // A name beside a text has flags of its own, so that reviewing the one does not vouch for the other.
  const flags = field === 'name' && fields.text ? NAME_REVIEW : TRANSLATION_REVIEW;
  const flag = (language: string, reason: string): void => batch.set(id, `${flags}${language}`, reason);

  if (primary !== undefined && primary !== (fields[field] ?? '')) {
    batch.set(id, field, primary);
    const behind = Object.keys(withPrefix(element, `${field}:`)).filter((code) => !Object.hasOwn(translations, code));
    for (const language of behind) flag(language, 'primary-changed');
    if (behind.length > 0 && batch.context.author === 'ai')
      batch.warnings.push(
        `${labelOf(element)} is reworded, but its translation (${behind.join(', ')}) is not. Give \`translations\` too.`,
      );
  }
  for (const [language, text] of Object.entries(translations)) {
    // A statement that the file keeps as a name is translated where it is.
    const translated = primary === undefined && field === 'text' ? statementField(element) : field;
    const changes = text !== (fields[`${translated}:${language}`] ?? '');
    if (changes && text) batch.expect(id, translated);
    batch.set(id, `${translated}:${language}`, text);
    if (batch.context.author === 'person' || !text) flag(language, '');
    else if (changes || primary !== undefined) flag(language, 'ai');
  }
}

const UpdateElementName: Handler = (batch, operation) =>
  reword(batch, batch.element(operation.element), 'name', operation);

const UpdateElementText: Handler = (batch, operation) => {
  const element = batch.element(operation.element);
  const isTerm = element.type === 'Term' || element.type === 'Expression';
  const own = isTerm || element.type === 'Claim' || element.type === 'ArgumentReasoning' ? 'content' : 'description';
  const { field = own } = operation;
  if (field === 'name') return UpdateElementName(batch, operation);
  if (field !== own && !(isTerm && field === 'description'))
    throw new Refusal(
      `${labelOf(element)} keeps its text in "${own}", not in "${field}". Use that, or leave \`field\` out.`,
    );
  if (element.refs.citedElement || element.fields[ELSEWHERE.module])
    throw new Refusal(
      `${labelOf(element)} is an away element and shows the text of what it cites. Reword that instead.`,
    );
  if (isTerm && field === 'content') setTermValue(batch, element.id, operation);
  else reword(batch, element, 'text', operation);
};

export function setTermValue(batch: Batch, id: Id, operation: Operation): void {
  if (operation.translations)
    throw new Refusal("A term's value is one string in SACM. Only its definition can be translated.");
  if (!operation.new_value?.trim()) throw new Refusal('A term cannot be empty. Give it in `new_value`.');
  setValue(batch, id, 'attr:value', operation);
}

const ConfirmTranslation: Handler = (batch, operation) => {
  const element = batch.element(operation.element);
  const flag = `${TRANSLATION_REVIEW}${operation.field}` as const;
  const original = flag.startsWith(narrativeReview('')) ? NARRATIVE : statementField(element);
  if (element.fields[flag]) batch.expect(element.id, flag.startsWith(NAME_REVIEW) ? 'name' : original);
  batch.set(element.id, flag, '');
};

export const LABEL_PREFIXES = {
  goal: 'G',
  strategy: 'S',
  solution: 'Sn',
  context: 'C',
  assumption: 'A',
  justification: 'J',
  unclear: 'C',
} as const satisfies Record<string, Prefix>;

const SetLabel: Handler = (batch, operation) => {
  const { id } = batch.element(operation.element);
  const label = operation.new_value?.trim() || batch.nextLabel(LABEL_PREFIXES[batch.node(operation.element).kind]);
  if (elementsLabelled(batch, label).some((other) => other.id !== id))
    throw new Refusal(`Another element is already labelled ${label}. Choose another label.`);
  batch.set(id, TAG.label, label);
};

const STRUCTURAL_KEYS: readonly string[] = [CLAIM_POINT_KEY, TRANSLATED_NAME_KEY, ...Object.values(TAGGED_ROLES)];

const SetTag: Handler = (batch, operation) => {
  const { field = '' } = operation;
  if (STRUCTURAL_KEYS.includes(field) || field.startsWith(`${CLAIM_POINT_KEY}=`))
    throw new Refusal(`The tag "${field}" is reserved and cannot be set directly.`);
  setValue(batch, batch.element(operation.element).id, `tag:${field}`, operation);
};

export const WORDING = { UpdateElementText, UpdateElementName, ConfirmTranslation, SetLabel, SetTag };
