import type { SacmDocument } from '../sacm/document.ts';
import { languageOf, withPrefix, type SacmElement } from '../sacm/element.ts';
import { incremental } from '../sacm/incremental.ts';
import { narrativeTranslations } from './narrative.ts';

export interface Languages {
  /** The language of the case's own description or, where that names no other than English, of most primary text. */
  primary: string;
  others: string[];
}

type Tally = Record<'primary' | 'translated', Map<string, number>>;

export const WORDED_TYPES = ['Claim', 'ArgumentReasoning', 'ArtifactReference', 'Term'];

function tally({ primary, translated }: Tally, element: SacmElement | undefined, by: 1 | -1): void {
  if (!element) return;
  const { text, name } = element.fields;
  const add = (counts: Map<string, number>, language: string): unknown =>
    counts.set(language, (counts.get(language) ?? 0) + by);
  for (const language of Object.keys(narrativeTranslations(element))) add(translated, language);
  if (!WORDED_TYPES.includes(element.type)) return;
  if (text ?? name) add(primary, languageOf(element));
  for (const language of Object.keys(withPrefix(element, text || !name ? 'text:' : 'name:'))) add(translated, language);
}

const tallyOf = incremental<Tally>(
  (doc) => {
    const counts: Tally = { primary: new Map(), translated: new Map() };
    for (const element of doc.elements.values()) tally(counts, element, 1);
    return counts;
  },
  (previous, { before, after, ids }) => {
    const counts = { primary: new Map(previous.primary), translated: new Map(previous.translated) };
    for (const id of ids) {
      tally(counts, before.elements.get(id), -1);
      tally(counts, after.elements.get(id), 1);
    }
    return counts;
  },
);

export function languagesOf(doc: SacmDocument): Languages {
  const counts = tallyOf(doc);
  const used = (tallied: Map<string, number>): string[] =>
    [...tallied]
      .filter(([, count]) => count > 0)
      .sort((a, b) => b[1] - a[1] || a[0].localeCompare(b[0]))
      .map(([language]) => language);
  const primary = doc.elements.get(doc.root)?.fields.lang ?? used(counts.primary)[0] ?? 'en';
  return { primary, others: used(counts.translated).sort() };
}
