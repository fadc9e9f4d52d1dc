import { elementsOf, type Model } from '../sacm/document.ts';
import { withPrefix, type Field, type Fields, type Id, type SacmElement } from '../sacm/element.ts';
import { TRANSLATION_REVIEW, VISIBLE_TERM_CONTEXT } from '../sacm/tags.ts';

// A term is shown as a context by an ArtifactReference that cites it. The reference repeats the definition as its own
// text, so that sign-offs, exports and other tools see what a reader does.

export const termsCitedBy = (model: Model, element: SacmElement): SacmElement[] =>
  elementsOf(model, element.refs.referencedArtifactElement).filter(({ type }) => type === 'Term');

/** Without this mark, a link to such a context would only tie the term to the element, and not be drawn. */
export const termMark = (model: Model, type: string, sources: readonly Id[]): Fields =>
  type === 'AssertedContext' && elementsOf(model, sources).some((source) => termsCitedBy(model, source).length > 0)
    ? { text: VISIBLE_TERM_CONTEXT }
    : {};

/** The fields by which a context says what the term does. */
export function contextWording(term: SacmElement): Fields {
  const { 'attr:value': value, name, text, lang } = term.fields;
  const said = (definition?: string): string => [value ?? name, definition].filter(Boolean).join(': ');
  const fields: Fields = { text: said(text), lang };
  for (const [language, definition] of Object.entries(withPrefix(term, 'text:'))) {
    const flag: Field = `${TRANSLATION_REVIEW}${language}`;
    fields[`text:${language}`] = said(definition);
    fields[flag] = term.fields[flag];
  }
  return fields;
}
