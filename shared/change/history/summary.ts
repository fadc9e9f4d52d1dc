import type { Compiled, CompiledOperation } from '../edit/compile.ts';
import type { OperationType, Reference } from '../edit/operation.ts';
import { attempt, Refusal } from '../../refusal.ts';
import { requireElement, type SacmDocument } from '../../model/sacm/document.ts';
import { isPackage, isRelationship, labelOf } from '../../model/sacm/element.ts';

const PHRASES: Partial<Record<OperationType, string>> = {
  UpdateElementText: 'Reword {element}',
  UpdateElementName: 'Rename {element}',
  SetUndeveloped: 'Mark {element} undeveloped',
  ClearUndeveloped: 'Mark {element} developed',
  SetUninstantiated: 'Mark {element} uninstantiated',
  ClearUninstantiated: 'Mark {element} instantiated',
  MarkLink: 'Change the pattern mark of the link to {source}',
  SetDefeated: 'Mark {element} defeated',
  ClearDefeated: 'Mark {element} not defeated',
  AddSupportedBy: 'Link {source} under {target}',
  AddInContextOf: 'Link {source} to {target}',
  RemoveSupportedBy: 'Unlink {source} from {target}',
  RemoveInContextOf: 'Unlink {source} from {target}',
  MoveUnder: 'Move {source} under {target}',
  ReorderChild: 'Reorder {source} under {target}',
  RemoveElement: 'Remove {element}',
  RemoveTerm: 'Remove {element}',
  RemoveCategory: 'Remove {element}',
  RemoveClaimPoint: 'Remove {element}',
  AddChallenge: 'Challenge {target} with {source}',
  DecideChallenge: 'Decide the outcome of a challenge',
  RemoveChallenge: 'Withdraw the challenge of {source}',
  SetEvidenceLocation: 'Describe the evidence of {element}',
  SetField: 'Describe {element}',
  SetEvidenceAttribute: 'Describe the evidence of {element}',
  AddCitation: 'Cite a source on {element}',
  RemoveCitation: 'Remove a citation from {element}',
  SetExpiry: 'Change how long the evidence of {element} is valid',
  ConfirmTranslation: 'Confirm a translation of {element}',
  Renumber: 'Renumber {element}',
  ReplaceText: 'Replace text in {element}',
  ChangeKind: 'Change the kind of {element}',
  SetNotation: 'Change the notation',
  SetLanguage: 'Set the language of the case',
  DefineField: "Change the project's fields",
  SetLabel: 'Relabel {element}',
};

/** A batch in a few words, for the history: "Add G7", "Remove G3 and 4 more". */
export function summarise(before: SacmDocument, { operations, created, document: after }: Compiled): string {
  const name = (reference: Reference | undefined): string => {
    if (!reference) return 'the case';
    const id = 'id' in reference ? reference.id : created[reference.ref];
    const element = [before, after]
      .map((doc) => attempt(() => requireElement(doc, id ?? '')))
      .find((found) => !(found instanceof Refusal));
    if (!element || element instanceof Refusal) return id ?? '';
    const { 'attr:value': term, name: title } = element.fields;
    const words = term ?? (isPackage(element) || element.type === 'Category' ? title : undefined);
    return words ? `"${words}"` : isRelationship(element) ? 'a link' : labelOf(element);
  };
  const creations = operations.filter((operation) => operation.created !== undefined);
  const removals = operations.filter(({ operation }) => operation.type === 'RemoveElement');
  const main =
    [creations, removals].find((list) => list.length > 0) ?? operations.filter(({ steps }) => steps.length > 0);
  const { operation, created: id } = main[0] as CompiledOperation;
  const phrase = (PHRASES[operation.type] ?? 'Change {element}').replace(
    /\{(element|source|target)\}/g,
    (_, key: 'element') => name(operation[key]),
  );
  return (id === undefined ? phrase : `Add ${name({ id })}`) + (main.length > 1 ? ` and ${main.length - 1} more` : '');
}
