import { z } from 'zod';
import { describeRowTag } from '../../model/gsn/row-tags.ts';
import { readJsonTag } from '../../model/sacm/tag-value.ts';
import { rulesOf } from '../../model/gsn/fields.ts';
import { labelFor, type Model } from '../../model/sacm/document.ts';
import {
  isCounter,
  isRelationship,
  labelOf,
  refsOf,
  type Field,
  type Id,
  type Role,
  type SacmElement,
} from '../../model/sacm/element.ts';
import { FIELD_DEFINITION, NAME_REVIEW, TAG, TRANSLATION_REVIEW } from '../../model/sacm/tags.ts';
import { citationsOn } from '../../model/citations/citation.ts';
import { readableNarrative } from '../../model/gsn/narrative-words.ts';
import { isNarrative, narrativeField, narrativeReview } from '../../model/gsn/narrative.ts';

// Elements and their fields in the words of a person who knows GSN, not SACM.

/** Those of references. A field's is its label in the table. */
const TITLES: Partial<Record<string, string>> = {
  category: 'Categories',
  origin: 'Origin',
  citedElement: 'Stands for',
  participantPackage: 'Modules',
  implements: 'Interface of',
  interface: 'Interfaces',
  metaClaim: 'Confidence argument',
};

const DECLARATIONS: Record<string, string> = {
  needsSupport: 'undeveloped',
  asCited: 'away element',
  axiomatic: 'justification',
};

/** Bookkeeping that the element's kind, its links or another of its fields already show. */
const UNSAID = new RegExp(
  `^(${[TAG.role, TAG.justificationRole, TAG.packagePurpose, TAG.firstLabel, TAG.mentions, TAG.importedFrom, TAG.countedLabel, 'attr:isCitation', 'attr:isCounter', 'referencedArtifactElement'].join('|')})$` +
    String.raw`|\.acp\..*\.(resolutionKind|confidenceClaimId|argumentPackageId)$` +
    String.raw`|^tag:casewright\.(pattern\.part|literalBraces)$`,
);

const NAMED = z.object({ name: z.string() });

const languageNames = new Intl.DisplayNames('en', { type: 'language' });
export const languageName = (code: string): string =>
  (/^[a-z]{2,3}(-[A-Z]{2})?$/.test(code) && languageNames.of(code)) || code;

/** Nothing for a field that is not worth a line. */
export function fieldTitle({ type }: SacmElement, field: Field | Role): string | undefined {
  if (UNSAID.test(field)) return undefined;
  if (field.startsWith(narrativeReview('')))
    return `Narrative in ${languageName(field.slice(narrativeReview('').length))} to review`;
  if (isNarrative(field) && field !== narrativeField())
    return `Narrative in ${languageName(field.slice(narrativeField().length + 1))}`;
  if (field.startsWith(NAME_REVIEW)) return `Name in ${languageName(field.slice(NAME_REVIEW.length))} to review`;
  if (field.startsWith(TRANSLATION_REVIEW)) return `${languageName(field.slice(TRANSLATION_REVIEW.length))} to review`;
  if (field.startsWith(FIELD_DEFINITION)) return `Definition of the field ${field.slice(FIELD_DEFINITION.length)}`;
  const [, base, language] = /^(text|name):(.+)$/.exec(field) ?? [];
  if (language) return base === 'name' ? `Name in ${languageName(language)}` : languageName(language);
  if (field === 'text' && type === 'Term') return 'Definition';
  if (field === 'text' && type === 'Category') return 'Description';
  const [, choice, bound] = /\.gsn\.pattern\.(choice\.)?cardinality\.(\w+)$/.exec(field) ?? [];
  if (bound) return `${choice ? 'Choice' : 'Multiplicity'} ${bound === 'display' ? 'label' : bound}`;
  const [, point, part] = /\.acp\.(.+)\.(\w+)$/.exec(field) ?? [];
  if (point) return `${point} ${part === 'topGoalId' ? 'is argued by' : part}`;
  return TITLES[field] ?? rulesOf(type, field as Field).label;
}

/** A structured value in a few words: a citation's quote, or the plain parts of anything else. */
function unpacked(element: SacmElement, field: Field, value: string): string {
  const [{ citation } = { citation: undefined }] = citationsOn({ ...element, fields: { [field]: value } });
  if (citation) return `“${citation.quote}” (${[citation.title, citation.clause].filter(Boolean).join(', ')})`;
  if (field.startsWith('tag:casewright.pattern.')) return readJsonTag(NAMED, value)?.name ?? 'unreadable';
  return describeRowTag(field, value) ?? value.replace(/[{}"]/g, '').replace(/([:,])/g, '$1 ');
}

export function fieldValue(model: Model, element: SacmElement, field: Field, value: string): string {
  if (!value || !/^(tag|attr):/.test(field)) return value;
  if (isNarrative(field)) return readableNarrative(value, model);
  if (field === 'attr:assertionDeclaration') return DECLARATIONS[value] ?? value;
  if (field.startsWith(TRANSLATION_REVIEW)) return value === 'ai' ? 'written by an AI' : 'the primary text has changed';
  if (field.startsWith(FIELD_DEFINITION)) return value.replace('\n', ': ').replaceAll('\n', ', ');
  if (field === TAG.childOrder || field.endsWith('.topGoalId')) return namesOf(model, value.split(' '));
  if (field.startsWith('tag:casewright.') && value.startsWith('{"')) return unpacked(element, field, value);
  return value === 'true' && field !== 'attr:value' ? 'yes' : value;
}

/** What a person calls an element: its label, a term's words, or the two ends of a link. */
export function nameOf(model: Model, id: Id): string {
  const element = model.elements.get(id);
  if (!element) return id.replace(/-[0-9a-z]{4}$/, '');
  if (!isRelationship(element)) {
    const { fields, type } = element;
    return (
      fields['attr:value'] ??
      (/Category|Package|^Artifact$|Resource/.test(type) ? fields.name : undefined) ??
      labelOf(element)
    );
  }
  const labels = (ids: readonly Id[]): string => ids.map((end) => labelFor(model, end)).join(', ');
  if (isCounter(element)) return `the challenge by ${labels(refsOf(element, 'source'))}`;
  return `the link from ${labels(element.refs.reasoning ?? refsOf(element, 'target'))} to ${labels(refsOf(element, 'source'))}`;
}

export const namesOf = (model: Model, ids: readonly Id[]): string => ids.map((id) => nameOf(model, id)).join(', ');
