import { contextWording } from '../../../model/gsn/term-contexts.ts';
import { referrersOf } from '../../../model/sacm/document.ts';
import { refsOf, withPrefix, type Field, type Id, type SacmElement } from '../../../model/sacm/element.ts';
import { TAG, TRANSLATION_REVIEW } from '../../../model/sacm/tags.ts';
import { Refusal } from '../../../refusal.ts';
import type { Batch, Handler } from '../batch.ts';
import type { Step } from '../step.ts';
import { addLink } from './linking.ts';
import { requireEntry } from './terms.ts';

const cites = (element: SacmElement, term: Id): boolean => refsOf(element, 'referencedArtifactElement').includes(term);

export const AddTermContext: Handler = (batch, operation) => {
  const [term, parent] = [requireEntry(batch, 'Term', batch.nameOf(operation.source)), batch.node(operation.target)];
  if (parent.inContextOf.some(({ child }) => cites(batch.get(child), term.id)))
    throw new Refusal(`${parent.label} has that term as a context already.`);
  batch.expect(term.id, 'attr:value');
  batch.expect(term.id, 'text');
  const fields = { [TAG.role]: 'Context', ...contextWording(term) };
  const id = batch.create('C', 'ArtifactReference', parent.module, fields, { referencedArtifactElement: [term.id] });
  batch.remember(operation, id);
  addLink(batch, 'inContextOf', parent, batch.node({ id }));
};

/** The terms that `steps` reword, as they were before. */
function termsBefore(batch: Batch, steps: readonly Step[]): Iterable<SacmElement> {
  const terms = new Map<Id, SacmElement>();
  for (const step of steps.toReversed()) {
    if (step.op !== 'set' || step.before === step.after) continue;
    const term = terms.get(step.id) ?? batch.elements.get(step.id);
    if (term?.type === 'Term')
      terms.set(term.id, { ...term, fields: { ...term.fields, [step.field]: step.before || undefined } });
  }
  return terms.values();
}

/** Rewords the contexts of the terms that `steps` changed. Words that someone gave a context itself stay. */
export function followTerms(batch: Batch, steps: readonly Step[]): void {
  for (const term of termsBefore(batch, steps)) {
    const [then, now] = [contextWording(term), contextWording(batch.get(term.id))];
    for (const context of referrersOf(batch, term.id)) {
      if (!cites(context, term.id) || context.fields.text !== then.text) continue;
      for (const field of Object.keys({ ...then, ...now }) as Field[])
        if (context.fields[field] === then[field]) batch.set(context.id, field, now[field] ?? '');
      if (then.text === now.text) continue;
      for (const [language, text] of Object.entries(withPrefix(context, 'text:')))
        if (text !== then[`text:${language}`])
          batch.set(context.id, `${TRANSLATION_REVIEW}${language}`, 'primary-changed');
    }
  }
}
