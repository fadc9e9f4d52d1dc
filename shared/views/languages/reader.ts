import { glossaryOf } from '../../model/gsn/glossary.ts';
import { gsnView, requireNode } from '../../model/gsn/view.ts';
import { shortened, type Brief } from '../outline/brief.ts';
import { readingOrder } from '../outline/rows.ts';
import type { CaseSnapshot } from '../reader/snapshot.ts';
import { pageOf, type Page } from '../registers/page.ts';
import type { SacmDocument } from '../../model/sacm/document.ts';
import { languageOf, type Id } from '../../model/sacm/element.ts';
import { languagesOf, type Languages } from '../../model/gsn/languages.ts';
import { TRANSLATION_REVIEW } from '../../model/sacm/tags.ts';
import { packageName } from '../../model/gsn/introductions.ts';
import { searchedNarrative } from '../../model/gsn/narrative-words.ts';
import { narrated, NARRATIVE, narrativeField, narrativeReview } from '../../model/gsn/narrative.ts';

export interface Translation {
  language: string;
  text: string;
  /** Why a person should check it. */
  review?: 'primary-changed' | 'ai';
}

/** `text` is the whole primary text. */
export interface TranslationRow extends Brief {
  /** It is of a narrative, whose texts are cut short here. */
  isNarrative?: true;
  primaryLanguage: string;
  translation: Translation;
}

export type TranslationFilter = 'all' | 'missing' | 'review';

function translationOf(
  doc: SacmDocument,
  item: { id: Id; translations: Readonly<Record<string, string>> },
  language: string,
): Translation {
  const text = item.translations[language] ?? '';
  const flag = text && doc.elements.get(item.id)?.fields[`${TRANSLATION_REVIEW}${language}`];
  return { language, text, review: flag ? (flag === 'ai' ? 'ai' : 'primary-changed') : undefined };
}

/** What can be translated: an away element shows the words of the one it cites, and is translated there. */
function translatable(doc: SacmDocument, language: string): TranslationRow[] {
  const { nodes } = gsnView(doc);
  const statements = readingOrder(doc).flatMap((id): TranslationRow[] => {
    const node = nodes.get(id);
    if (!node || node.away) return [];
    return [
      {
        id,
        label: node.label,
        kind: node.kind,
        text: node.statement,
        primaryLanguage: node.language,
        translation: translationOf(doc, node, language),
      },
    ];
  });
  const definitions = glossaryOf(doc).terms.map((term): TranslationRow => ({
    id: term.id,
    label: term.value,
    kind: 'term',
    text: term.definition,
    primaryLanguage: doc.elements.get(term.id)?.fields.lang ?? 'en',
    translation: translationOf(doc, term, language),
  }));
  const narratives = narrated(doc).map((holder): TranslationRow => {
    const [node, { id, fields }] = [nodes.get(holder.id), holder];
    const start = (markdown = ''): string => shortened(searchedNarrative(markdown.slice(0, 2000))) || markdown;
    const flag = fields[narrativeReview(language)];
    return {
      ...{ id, label: node?.label ?? packageName(doc, holder), kind: node?.kind ?? 'module', isNarrative: true },
      text: start(fields[NARRATIVE]),
      primaryLanguage: languageOf(holder),
      translation: {
        language,
        text: start(fields[narrativeField(language)]),
        review: flag ? (flag === 'ai' ? 'ai' : 'primary-changed') : undefined,
      },
    };
  });
  const ofNodes = new Map(narratives.map((row) => [row.id, row]));
  const told = statements.flatMap((row) => [row, ofNodes.get(row.id) ?? []].flat());
  const introductions = narratives.filter(({ id }) => !nodes.has(id) || nodes.get(id)?.away);
  return [...introductions, ...told, ...definitions].filter(
    ({ text, primaryLanguage }) => text !== '' && primaryLanguage !== language,
  );
}

export const languagesReader = {
  list: ({ document: doc }: CaseSnapshot): Languages => languagesOf(doc),

  /** What to edit while `language` is shown: the translation, even a missing one, with the primary text as a guide. */
  wording(
    { document: doc }: CaseSnapshot,
    id: Id,
    language: string | null,
  ): { id: Id; label: string; text: string; primary?: string } {
    const { label, statement, translations, language: own } = requireNode(doc, id);
    return language === null || language === own
      ? { id, label, text: statement }
      : { id, label, text: translations[language] ?? '', primary: statement };
  },

  /** An element's text in each of the case's languages, and in `also`, a language that may have no text yet. */
  translations({ document: doc }: CaseSnapshot, id: Id, also: string | null): { id: Id; translations: Translation[] } {
    const node = gsnView(doc).nodes.get(id);
    if (!node || node.away) return { id, translations: [] };
    const { primary, others } = languagesOf(doc);
    const languages = new Set([primary, ...others, also ?? node.language]);
    languages.delete(node.language);
    return { id, translations: [...languages].map((language) => translationOf(doc, node, language)) };
  },

  table(
    { document: doc }: CaseSnapshot,
    language: string,
    filter: TranslationFilter,
    start: number,
  ): { page: Page<TranslationRow>; counts: Record<TranslationFilter, number> } {
    const all = translatable(doc, language);
    const rows = {
      all,
      missing: all.filter(({ translation }) => !translation.text),
      review: all.filter(({ translation }) => translation.review),
    };
    return {
      page: pageOf(rows[filter], start, (row) => row),
      counts: { all: all.length, missing: rows.missing.length, review: rows.review.length },
    };
  },
};
