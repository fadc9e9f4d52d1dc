import type { Glossary } from '../gsn/glossary.ts';
import { statementIn, type GsnNode } from '../gsn/node.ts';
import { termMatcher } from '../registers/term-matcher.ts';
import type { TermSpan } from './draw-box.ts';

/** The spans hold only for this very statement. */
export interface MarkedStatement {
  readonly statement: string;
  readonly terms: readonly TermSpan[];
}

type Marker = (node: GsnNode, language?: string) => MarkedStatement;

const markers = new WeakMap<Glossary, Marker>();

function createMarker({ terms }: Glossary): Marker {
  const match = termMatcher(terms);
  const byId = new Map(terms.map((term) => [term.id, term]));
  const define = (id: string, language = ''): string => {
    const term = byId.get(id);
    const translated = term && Object.hasOwn(term.translations, language) && term.translations[language];
    return `${term?.value}: ${translated || term?.definition || 'not defined yet'}`;
  };
  return (node, language) => {
    const statement = statementIn(node, language);
    const spans = match(statement).map(({ start, end, termIds }) => ({
      start,
      end,
      definition: termIds.map((id) => define(id, language)).join('\n'),
    }));
    return { statement, terms: spans };
  };
}

export function termMarker(glossary: Glossary): Marker {
  const marker = markers.get(glossary) ?? createMarker(glossary);
  markers.set(glossary, marker);
  return marker;
}
