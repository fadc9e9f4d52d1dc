import { isRecord } from '../../model/gsn/field-values.ts';
import { rulesOf } from '../../model/gsn/fields.ts';
import type { NodeKind } from '../../model/gsn/node.ts';
import { gsnView } from '../../model/gsn/view.ts';
import { documentFromElements, requireElement, type SacmDocument } from '../../model/sacm/document.ts';
import {
  byRank,
  fieldsOf,
  isPackage,
  languageOf,
  refsOf,
  withPrefix,
  type Field,
  type Fields,
  type Id,
  type Refs,
  type Role,
  type SacmElement,
} from '../../model/sacm/element.ts';
import { FIELD_DEFINITION, NAME_REVIEW, TAG, TRANSLATION_REVIEW } from '../../model/sacm/tags.ts';
import { publicLocation } from './local-paths.ts';
import { DECISION, decisionHolds, sealOf } from '../../model/gsn/decisions.ts';
import { NOTATION } from '../../model/gsn/cae.ts';
import { projectFields } from '../../model/gsn/project-fields.ts';
import { NARRATIVE, narrativeField, narrativeReview, narrativeTranslations } from '../../model/gsn/narrative.ts';
import { headOf, narratedPackages } from '../../model/gsn/introductions.ts';

// Of the SACM file, a viewer or a report holds the fields that the table marks as shared and the references named here.

export type ListedElement = Omit<SacmElement, 'rank' | 'preserved'>;

export interface Listing {
  /** The languages to keep; all if absent. A text that has none of them keeps its own. */
  readonly languages?: readonly string[];
  readonly notes: boolean;
}

/** These rows are shared by language, in `wording` and `prose`. */
const WORDING: readonly (string | undefined)[] = [
  'statement',
  'translation',
  'name',
  'language',
  'translation_review',
  'narrative',
  'narrative_translation',
];
const LOCATIONS: readonly Field[] = ['location', 'attr:externalReference'];

const ROLES: readonly Role[] = [
  'source',
  'target',
  'reasoning',
  'strategyTarget',
  'subGoals',
  'metaClaim',
  'referencedArtifactElement',
  'category',
  'origin',
  'implements',
];

/** SACM gives these their shape by how they are used, and the use may lie outside a branch. */
const ROLE_TAGS: Partial<Record<NodeKind, string>> = { solution: 'Solution', context: 'Context', unclear: 'Unclear' };

/** Stands for a cited element that is not in the case, whose id may be the path of another file. */
const NOT_FOUND = 'not-found';

function pick({ fields }: SacmElement, listed: readonly Field[]): Fields {
  const picked: Fields = {};
  for (const field of listed) if (fields[field]) picked[field] = fields[field];
  return picked;
}

/** Where the primary language is left out, the first chosen translation takes its place. */
function wording(element: SacmElement, languages?: readonly string[]): Fields {
  const { fields } = element;
  const translated = Object.keys({ ...withPrefix(element, 'text:'), ...withPrefix(element, 'name:') });
  const kept = translated.filter((code) => languages?.includes(code) ?? true);
  const keepsPrimary = languages?.includes(languageOf(element)) ?? true;
  const promoted = keepsPrimary
    ? undefined
    : kept.find((code) => (fields.text ? fields[`text:${code}`] : fields[`name:${code}`]));
  const others = kept.filter((code) => code !== promoted);
  const translations = pick(
    element,
    others.flatMap((code): Field[] => [
      `text:${code}`,
      `name:${code}`,
      `${TRANSLATION_REVIEW}${code}`,
      `${NAME_REVIEW}${code}`,
    ]),
  );
  if (promoted === undefined) return { ...pick(element, ['name', 'text', 'lang']), ...translations };
  return { name: fields[`name:${promoted}`], text: fields[`text:${promoted}`], lang: promoted, ...translations };
}

/** The same for the narrative, which may have fewer translations than the statement. */
function prose(element: SacmElement, languages?: readonly string[]): Fields {
  const kept = Object.keys(narrativeTranslations(element)).filter((code) => languages?.includes(code) ?? true);
  const promoted = (languages?.includes(languageOf(element)) ?? true) ? undefined : kept[0];
  const others = kept.filter((code) => code !== promoted).map(narrativeField);
  const primary = element.fields[narrativeField(promoted)];
  return { ...(primary && { [NARRATIVE]: primary }), ...pick(element, [...others, ...kept.map(narrativeReview)]) };
}

function listedFields(doc: SacmDocument, element: SacmElement, { languages, notes }: Listing): Fields {
  const { id, type } = element;
  const defined = projectFields(doc).filter(({ shared }) => shared);
  const definitions = defined.map(({ label }): Field => `${FIELD_DEFINITION}${label}`);
  const language: Field[] = (languages?.includes(languageOf(element)) ?? true) ? ['lang'] : [];
  if (isPackage(element))
    return id === doc.root || type.startsWith('Argument')
      ? pick(element, ['name', TAG.label, TAG.packagePurpose, NOTATION, ...language, ...definitions])
      : {};
  const listed = isRecord(element) ? {} : { ...wording(element, languages), ...prose(element, languages) };
  for (const [field, value] of fieldsOf(element).sort(([a], [b]) => (a < b ? -1 : 1))) {
    const { key, shared } = rulesOf(type, field);
    if (!WORDING.includes(key) && (shared === 'notes' ? notes : shared))
      listed[field] = LOCATIONS.includes(field) ? publicLocation(value) : value;
  }
  const node = gsnView(doc).nodes.get(id);
  if (node)
    Object.assign(
      listed,
      pick(
        element,
        defined.map(({ field }) => field),
      ),
    );
  if (node && ROLE_TAGS[node.kind]) listed[TAG.role] = ROLE_TAGS[node.kind];
  return listed;
}

function listedRefs(element: SacmElement, scope: ReadonlySet<Id>): Refs {
  const refs: Refs = {};
  for (const role of ROLES) {
    const ids = element.refs[role]?.filter((id) => scope.has(id));
    if (ids?.length) refs[role] = ids;
  }
  if (element.refs.citedElement)
    refs.citedElement = refsOf(element, 'citedElement').map((id) => (scope.has(id) ? id : NOT_FOUND));
  return refs;
}

/** A reader may get other languages than a decision was made on. It holds for them exactly if it does in the case. */
function resealed(doc: SacmDocument, elements: ListedElement[]): ListedElement[] {
  if (!elements.some(({ fields }) => fields[DECISION.seal])) return elements;
  const shown = documentFromElements(elements);
  return elements.map((element) => {
    if (!element.fields[DECISION.seal]) return element;
    const holds = decisionHolds(doc, requireElement(doc, element.id));
    const seal = holds ? sealOf(shown, requireElement(shown, element.id)) : 'lapsed';
    return { ...element, fields: { ...element.fields, [DECISION.seal]: seal } };
  });
}

/** The elements in `scope`, in the order of the file, with their listed fields only. */
export function listedElements(doc: SacmDocument, scope: ReadonlySet<Id>, listing: Listing): ListedElement[] {
  // The narrative of the case or a module lies above any branch but that of its top goal.
  const introductions = new Set(narratedPackages(doc).filter(({ id }) => scope.has(headOf(doc, id)?.id ?? id)));
  const listed = doc.elements
    .values()
    .filter(({ id }) => scope.has(id))
    .sort(byRank)
    .map((element) => {
      const { id, type, owner } = element;
      const fields = {
        ...listedFields(doc, element, listing),
        ...(introductions.has(element) && prose(element, listing.languages)),
      };
      return { id, type, owner, fields, refs: listedRefs(element, scope) };
    });
  return resealed(doc, listed);
}
