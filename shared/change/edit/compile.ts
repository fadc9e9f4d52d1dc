import { Graft } from './operations/graft.ts';
import { ABSTRACTIONS } from './operations/abstractions.ts';
import { attempt, Refusal } from '../../refusal.ts';
import type { SacmDocument } from '../../model/sacm/document.ts';
import type { Id } from '../../model/sacm/element.ts';
import { Batch, type EditContext, type Handler } from './batch.ts';
import type { Issued } from './labels.ts';
import type { Operation, OperationType } from './operation.ts';
import { AWAY } from './operations/away.ts';
import { CHALLENGES } from './operations/challenges.ts';
import { CLAIM_POINTS } from './operations/claim-points.ts';
import { CREATION } from './operations/creation.ts';
import { EVIDENCE } from './operations/evidence.ts';
import { EXTRACTION } from './operations/extraction.ts';
import { LINKING } from './operations/linking.ts';
import { MARKING } from './operations/marks.ts';
import { REMOVAL } from './operations/removal.ts';
import { TABLE_LINKS } from './operations/tables.ts';
import { TERMS } from './operations/terms.ts';
import { WORDING } from './operations/wording.ts';
import { expandOutline } from './outline-operations.ts';
import { parseOperation } from './parse-operation.ts';
import type { Step } from './step.ts';
import { ChangeKind } from './operations/kinds.ts';
import { DefineField } from './operations/project-fields.ts';
import { relabel, Renumber } from './operations/renumbering.ts';
import { ReplaceText } from './operations/replacing.ts';
import { SetLanguage } from './operations/language.ts';
import { AddTermContext, followTerms } from './operations/term-contexts.ts';
import { SetNotation } from './operations/notation.ts';

const HANDLERS: Record<Exclude<OperationType, 'AddOutline' | 'ApplyPattern'>, Handler> = {
  ...CREATION,
  ...AWAY,
  ...EXTRACTION,
  ...WORDING,
  ...MARKING,
  ...ABSTRACTIONS,
  ...LINKING,
  ...REMOVAL,
  ...CHALLENGES,
  ...CLAIM_POINTS,
  ...EVIDENCE,
  ...TABLE_LINKS,
  ...TERMS,
  Graft,
  Renumber,
  ReplaceText,
  ChangeKind,
  DefineField,
  SetNotation,
  SetLanguage,
  AddTermContext,
};

export interface CompiledOperation {
  readonly operation: Operation;
  readonly steps: readonly Step[];
  /** The id that its `create_ref` stands for. */
  readonly created?: Id;
  /** Its place among the operations that one AddOutline stands for. Apart, each element can be accepted alone. */
  readonly part?: number;
}

export interface Compiled {
  readonly document: SacmDocument;
  readonly operations: readonly CompiledOperation[];
  readonly steps: readonly Step[];
  /** New ids by `create_ref`. */
  readonly created: Readonly<Record<string, Id>>;
  readonly issued: Issued;
  readonly warnings: readonly string[];
}

/** An agent needs the position in its batch; a person, whose click made the batch, only the reason. */
function located<T>(index: number, input: unknown, context: EditContext, task: () => T): T {
  const result = attempt(task);
  if (!(result instanceof Refusal)) return result;
  if (context.author === 'person') throw result;
  const type = (input as { type?: unknown } | null)?.type;
  const name = typeof type === 'string' ? ` (${type.slice(0, 40)})` : '';
  throw new Refusal(`Operation ${index + 1}${name}: ${result.message}`, result.code);
}

/** Checks and compiles a batch, whole or not at all. A batch that would change nothing is refused. */
export function compile(doc: SacmDocument, inputs: readonly unknown[], context: EditContext): Compiled {
  if (inputs.length === 0) throw new Refusal('A batch needs at least one operation.');
  const parsed = inputs.map((input, index) =>
    located(index, input, context, () => parseOperation(input, context.author === 'person')),
  );
  const batch = new Batch(doc, context, parsed);
  const lastOfRun = new Set(parsed.filter(({ type }, index) => parsed[index + 1]?.type !== type));
  const run = (operation: Operation): CompiledOperation => {
    const from = batch.steps.length;
    HANDLERS[operation.type as keyof typeof HANDLERS](batch, operation);
    followTerms(batch, batch.steps.slice(from));
    // Mentions are looked for in the whole case, so many changes of kind share one look.
    if (batch.relabelled.size > 0 && lastOfRun.has(operation)) {
      relabel(batch, batch.finish(), batch.relabelled);
      batch.relabelled.clear();
    }
    return { operation, steps: batch.steps.slice(from), created: batch.created.get(operation.create_ref ?? '') };
  };
  const runPattern = (operation: Operation, name: string): CompiledOperation[] => {
    if (!context.expandPattern) throw new Refusal('No pattern is at hand here.');
    const parts = context.expandPattern(batch, operation, name).map((each, part) => ({ ...run(each), part }));
    // An answer would otherwise list every element of every row.
    for (const { operation: each } of parts) if (each.create_ref !== name) batch.created.delete(each.create_ref ?? '');
    return parts;
  };
  const operations = parsed.flatMap((operation, index) =>
    located(index, operation, context, () => {
      if (operation.type === 'AddOutline')
        return expandOutline(batch, parsed, index).map((each, part) => ({ ...run(each), part }));
      if (operation.type === 'ApplyPattern') return runPattern(operation, operation.create_ref ?? `$${index + 1}`);
      const compiled = run(operation);
      if (compiled.steps.length === 0 && context.author === 'ai')
        batch.warnings.push(`Operation ${index + 1} (${operation.type}) changes nothing: the case already says so.`);
      return compiled;
    }),
  );
  if (batch.steps.length === 0) throw new Refusal('This changes nothing: the case already says so.', 'no_change');
  const { steps, issued } = batch;
  const warnings = [...new Set(batch.warnings)];
  return { document: batch.finish(), operations, steps, created: Object.fromEntries(batch.created), issued, warnings };
}
