import { replaceReferences } from '../../../files/markdown-references.ts';
import { ELSEWHERE } from '../../../model/gsn/modular.ts';
import {
  destinationOf,
  isNarrative,
  NARRATIVE,
  narrativeField,
  narrativeReview,
  narrativeTranslations,
} from '../../../model/gsn/narrative.ts';
import { elementsLabelled } from '../../../model/sacm/document.ts';
import { isPackage, labelOf, languageOf, type Field, type Id, type SacmElement } from '../../../model/sacm/element.ts';
import { attempt, Refusal } from '../../../refusal.ts';
import { checkOldValue, type Batch, type Handler } from '../batch.ts';
import { hasWords } from './language.ts';
import { languageForNew } from './wording.ts';

/** The case, a module, or an element that has words of its own. */
function requireNarrator(batch: Batch, name: string): SacmElement {
  const isCase = name === 'case' && attempt(() => batch.get(name)) instanceof Refusal;
  const element = batch.get(isCase ? batch.start.root : name);
  if (element.id === batch.start.root || element.type.startsWith('ArgumentPackage')) return element;
  const { label } = batch.node({ id: element.id });
  if (element.refs.citedElement && !(ELSEWHERE.module in element.fields) && !element.fields[NARRATIVE])
    throw new Refusal(`${label} is an away element and shows the narrative of what it cites. Write it there.`);
  return element;
}

/** A new reference may name its target by a label or a `create_ref`. What is stored is the id. */
function bound(batch: Batch, { id, fields }: SacmElement, field: Field, markdown: string): string {
  const old = `${fields[field] ?? ''} ${fields[NARRATIVE] ?? ''}`;
  return replaceReferences(markdown.replace(/\r\n?/g, '\n'), (name, said) => {
    const end = `](${destinationOf({ to: 'element', id: name })})`;
    if (old.includes(said === name ? `[${said}${end}` : end)) return undefined;
    const labelled = elementsLabelled(batch, name);
    // After a renumbering, one element's id can be another's label.
    const byLabel = labelled.length === 1 && (said === name || !batch.elements.get(name)) ? labelled[0] : undefined;
    const target = batch.created.get(name) ?? byLabel?.id ?? batch.elements.get(name)?.id;
    if (target !== undefined) return { id: target, label: batch.nodes.get(target)?.label };
    const fault = `The narrative of ${labelOf(batch.get(id))} refers to "${name}", which is the id or label of no one element.`;
    if (batch.context.author === 'ai') throw new Refusal(fault, 'not_found');
    return void batch.warnings.push(fault);
  });
}

/** A copy's references to other copies of the batch are written with their `create_ref`s. */
export const boundToCopies = (batch: Batch, markdown: string): string =>
  replaceReferences(markdown, (name) => {
    const id = batch.created.get(name);
    return id === undefined ? undefined : { id, label: labelOf(batch.get(id)) };
  });

/** Keeps the narrative of a package that dissolves, ahead of that of the element which headed it. */
export function prependNarratives(batch: Batch, id: Id, { fields }: Pick<SacmElement, 'fields'>): void {
  const own = batch.get(id).fields;
  if (!fields[NARRATIVE]) return;
  for (const field of Object.keys({ ...fields, ...own }).filter(isNarrative) as Field[]) {
    const parts = [fields, own].flatMap((side) => side[field] ?? side[NARRATIVE] ?? []);
    batch.set(id, field, parts.join('\n\n'));
    if (field !== NARRATIVE) batch.set(id, narrativeReview(field.slice(NARRATIVE.length + 1)), 'primary-changed');
  }
}

/** As with a statement, translations alone leave the primary text as it is, and one that is left behind is flagged. */
export const setNarrative: Handler = (batch, operation) => {
  const narrator = requireNarrator(batch, batch.nameOf(operation.element));
  if (operation.new_value?.trim() && isPackage(narrator) && !hasWords(narrator)) {
    const language = languageForNew(batch, operation);
    if (language !== 'en') batch.set(narrator.id, 'lang', language);
  }
  const element = batch.get(narrator.id);
  const { id, fields } = element;
  const { translations = {} } = operation;
  const given = operation.new_value ?? (operation.translations ? undefined : '');
  if (Object.hasOwn(translations, languageOf(element)))
    throw new Refusal(`\`translations\` must not hold "${languageOf(element)}": that is the primary language.`);
  checkOldValue(operation, fields[NARRATIVE]);
  const primary = given === undefined ? undefined : given.trim() && bound(batch, element, NARRATIVE, given);
  const isReworded = primary !== undefined && primary !== (fields[NARRATIVE] ?? '');
  if (isReworded) {
    batch.set(id, NARRATIVE, primary);
    for (const language of Object.keys(narrativeTranslations(element))) {
      if (Object.hasOwn(translations, language)) continue;
      // A translation of nothing would go on saying what was taken back.
      if (!primary) batch.set(id, narrativeField(language), '');
      batch.set(id, narrativeReview(language), primary && 'primary-changed');
    }
  }
  for (const [language, markdown] of Object.entries(translations)) {
    const field = narrativeField(language);
    const text = markdown.trim() && bound(batch, element, field, markdown);
    if (text && !batch.get(id).fields[NARRATIVE]) throw new Refusal('Write the narrative before translating it.');
    const changes = text !== (fields[field] ?? '');
    if (changes && text) batch.expect(id, NARRATIVE);
    batch.set(id, field, text);
    if (batch.context.author === 'person' || !text) batch.set(id, narrativeReview(language), '');
    else if (changes || isReworded) batch.set(id, narrativeReview(language), 'ai');
  }
};
