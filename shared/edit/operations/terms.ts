import { glossaryOf } from '../../gsn/glossary.ts';
import { Refusal } from '../../refusal.ts';
import { elementsOf } from '../../sacm/document.ts';
import { labelOf, refsOf, type Fields, type Id, type SacmElement } from '../../sacm/element.ts';
import { checkOldValue, pickField, setValue, type Batch, type Handler } from '../batch.ts';
import type { Operation } from '../operation.ts';
import { newText, reword, setTermValue } from './wording.ts';

function ofType(element: SacmElement, type: 'Term' | 'Category'): SacmElement {
  if (element.type !== type) throw new Refusal(`${labelOf(element)} is a ${element.type}, not a ${type}.`);
  return element;
}

const createEntry = (batch: Batch, type: 'Term' | 'Category', fields: Fields): Id =>
  batch.create(type === 'Term' ? 'T' : 'CAT', type, batch.sidePackage('TerminologyPackage', 'Terminology'), fields);

const CreateTerm: Handler = (batch, operation) => {
  const value = (operation.text as string).trim();
  const ids = [...glossaryOf(batch.start).terms.map(({ id }) => id), ...batch.created.values()];
  const twin = elementsOf(batch, ids).find(({ fields }) => fields['attr:value'] === value);
  if (twin) throw new Refusal(`"${value}" is already defined, as ${labelOf(twin)}. Change that term instead.`);
  const fields = { 'attr:value': value, name: value, ...newText(batch, operation.new_value, operation) };
  batch.remember(operation, createEntry(batch, 'Term', fields));
};

const CreateCategory: Handler = (batch, operation) =>
  batch.remember(
    operation,
    createEntry(batch, 'Category', { name: operation.text, ...newText(batch, operation.new_value, operation) }),
  );

/** Sets references from space-separated ids, labels or refs of this batch. */
function setReferences(batch: Batch, term: SacmElement, role: 'category' | 'origin', operation: Operation): void {
  const resolve = (list = ''): SacmElement[] =>
    (list.match(/\S+/g) ?? []).map((name) => batch.get(batch.created.get(name) ?? name));
  const old_value =
    operation.old_value &&
    resolve(operation.old_value)
      .map(({ id }) => id)
      .join(' ');
  checkOldValue({ ...operation, old_value }, refsOf(term, role).join(' '));
  const targets = resolve(operation.new_value);
  if (role === 'origin' && targets.length > 1) throw new Refusal('A term has one origin.');
  batch.setRefs(
    term.id,
    role,
    targets.map((target) => (role === 'category' ? ofType(target, 'Category') : target).id),
  );
}

const UpdateTerm: Handler = (batch, operation) => {
  const term = ofType(batch.element(operation.element), 'Term');
  const update = pickField(
    {
      value: () => setTermValue(batch, term.id, operation),
      definition: () => reword(batch, term, 'text', operation),
      name: () => setValue(batch, term.id, 'name', operation),
      category: () => setReferences(batch, term, 'category', operation),
      external_reference: () => setValue(batch, term.id, 'attr:externalReference', operation),
      origin: () => setReferences(batch, term, 'origin', operation),
    },
    operation,
  );
  if (operation.translations && operation.field !== 'definition')
    throw new Refusal("Only a term's definition can be translated.");
  if (operation.field === 'definition' && operation.new_value?.trim() === '')
    throw new Refusal('A term needs a definition.');
  update();
};

const UpdateCategory: Handler = (batch, operation) => {
  const category = ofType(batch.element(operation.element), 'Category');
  reword(batch, category, pickField({ name: 'name', description: 'text' } as const, operation), operation);
};

export const TERMS = { CreateTerm, UpdateTerm, CreateCategory, UpdateCategory };
