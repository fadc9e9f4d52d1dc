import type { Term } from '../../model/gsn/glossary.ts';
import type { GsnNode } from '../../model/gsn/node.ts';
import { contextWording, termsCitedBy } from '../../model/gsn/term-contexts.ts';
import { referrersOf, requireElement, type SacmDocument } from '../../model/sacm/document.ts';
import type { Fault, RuleName } from './rules.ts';
import { termsIn, termUseCounts } from '../../views/registers/term-use.ts';
import { isEnglish, overlaps, quoted, rangesOf } from './words.ts';

// Capitals that a number follows ("TR-11", "IEC 62304") name a document; those in brackets have just been spelled out.
const ABBREVIATION = /(?<![\p{L}\d_({-])(?!(?:AND|OR|NOT|[IVX]+)\b)[A-Z]{2,5}s?(?![\p{L}\d_}]|[-/][A-Z\d]|\s\d|\s\()/gu;

/** Abbreviations in a statement that the glossary does not hold. */
export function abbreviationFaults(doc: SacmDocument, node: GsnNode): Fault[] {
  const text = node.statement;
  if (node.away || !/[A-Z]{2}/.test(text) || !/[a-z]{2}/.test(text) || !isEnglish(node)) return [];
  const known = termsIn(doc, text);
  const marks = rangesOf(ABBREVIATION, text).filter((range) => !known.some((use) => overlaps(use, range)));
  if (marks.length === 0) return [];
  return [
    {
      rule: 'UndefinedAbbreviation',
      elementId: node.id,
      marks,
      message: `The glossary does not define ${quoted(text, marks)}.`,
    },
  ];
}

/** A context that was reworded, or whose term was changed by another tool or in a merge. */
export function termContextFaults(doc: SacmDocument, { id, kind, statement }: GsnNode): Fault[] {
  const element = requireElement(doc, id);
  const [term, ...others] = kind === 'context' ? termsCitedBy(doc, element) : [];
  if (!term?.fields.text || others.length > 0) return [];
  const { text } = contextWording(term);
  if (statement === text || statement === term.fields.text) return [];
  return [
    {
      rule: 'TermContextDiffers',
      elementId: id,
      message: `It stands for a term, of which the glossary says "${text}"`,
      fix: {
        title: "Use the glossary's words",
        operations: [{ type: 'UpdateElementText', element: { id }, new_value: text }],
      },
    },
  ];
}

export function termFaults(doc: SacmDocument, term: Term): Fault[] {
  const cited = referrersOf(doc, term.id).some(({ type }) => type === 'ArtifactReference');
  const lacks: [RuleName, boolean, string][] = [
    ['UndefinedTerm', !term.definition.trim(), 'has no definition.'],
    [
      'UnusedTerm',
      !cited && !termUseCounts(doc).get(term.id),
      'occurs nowhere in the argument. Spell it exactly as the argument does.',
    ],
    ['UncategorisedTerm', !term.categories.some((id) => doc.elements.has(id)), 'has no category.'],
    [
      'UnsourcedTerm',
      !term.externalReference.trim() && !doc.elements.has(term.origin ?? ''),
      'has neither a reference nor an origin.',
    ],
  ];
  return lacks
    .filter(([, applies]) => applies)
    .map(([rule, , lack]) => ({ rule, elementId: term.id, message: `The term "${term.value || term.name}" ${lack}` }));
}
