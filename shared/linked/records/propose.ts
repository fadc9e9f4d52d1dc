import { isDate } from '../../sources/pins.ts';
import type { Field, Identity, Profile, RecordType } from './profile.ts';
import type { Content } from './sets.ts';
import { fieldKey, groupBy, lastSegment, typeKey, type Term } from './terms.ts';
import { isNumeric, numberWith, truthOf, type DecimalMark } from './values.ts';

const MARKS = ['.', ','] as const;

/** The mark under which more of the texts are numbers. Where that does not settle it, the format's, if it has one. */
function markOf(texts: readonly string[], ofFormat?: DecimalMark): DecimalMark | undefined {
  const [points = 0, commas = 0] = MARKS.map(
    (mark) => texts.filter((text) => numberWith(mark, text) !== undefined).length,
  );
  if (points !== commas) return points > commas ? '.' : ',';
  return texts.some((text) => text.includes(',')) ? undefined : ofFormat;
}

function kindOf(
  terms: readonly Term[],
  unit: string | undefined,
  ofFormat?: DecimalMark,
): Pick<Field, 'kind' | 'unit' | 'decimalMark'> {
  if (terms.every(({ type }) => type !== 'literal')) return { kind: 'link' };
  if (terms.every(isNumeric)) return { kind: 'number', unit };
  const texts = terms.map(({ value }) => value);
  if (texts.every(isDate)) return { kind: 'date' };
  // Leading zeros and very long runs of digits are codes, which a number would spoil.
  const numbers = texts.filter(
    (text) => !/^0\d|\d{16}/.test(text) && MARKS.some((mark) => numberWith(mark, text) !== undefined),
  );
  if (numbers.length === texts.length || (unit && numbers.length * 2 >= texts.length))
    return { kind: 'number', unit, decimalMark: markOf(numbers, ofFormat) };
  return { kind: texts.every((text) => truthOf(text) !== undefined) ? 'boolean' : 'text' };
}

function freeKey(wanted: string, taken: readonly { key: string }[]): string {
  let key = wanted;
  for (let number = 2; taken.some((other) => other.key === key); number++) key = `${wanted}${number}`;
  return key;
}

/** Only a field that is plainly named so. The person sees the choice before it is saved. */
function identityOf(fields: readonly Field[]): Identity {
  const field = fields.find(({ key }) => /^((ifc)?(globalid|guid)|element|solution|goal|claim)$/i.test(key));
  return field ? { strategy: 'field', field: field.key } : { strategy: 'none' };
}

/** The types of these records: as the profile has them, with the fields that it lacks, or wholly new. */
export function proposeTypes({ records, units }: Content, profile: Profile, ofFormat?: DecimalMark): RecordType[] {
  const proposed: RecordType[] = [];
  const typed = records.flatMap(({ types, values }) => types.map((iri) => ({ iri, values })));
  for (const [iri, own] of groupBy(typed, (each) => each.iri)) {
    const known = profile.types.find((type) => type.iri === iri);
    const fields = [...(known?.fields ?? [])];
    for (const [fieldIri, cells] of groupBy(
      own.flatMap(({ values }) => Object.entries(values)),
      ([name]) => name,
    )) {
      if (fields.some((field) => field.iri === fieldIri)) continue;
      const key = freeKey(fieldKey(lastSegment(fieldIri)) || 'field', fields);
      const many = cells.some(([, terms]) => terms.length > 1) || undefined;
      fields.push({
        key,
        iri: fieldIri,
        many,
        ...kindOf(
          cells.flatMap(([, terms]) => terms),
          units[fieldIri],
          ofFormat,
        ),
      });
    }
    const key = known?.key ?? freeKey(typeKey(lastSegment(iri)) || 'Type', [...profile.types, ...proposed]);
    const revisionField = fields.find((field) => /^modelRevision$/i.test(field.key))?.key;
    proposed.push(known ? { ...known, fields } : { key, iri, identity: identityOf(fields), revisionField, fields });
  }
  return proposed;
}

/** The profile with these types in place of those of the same IRI. */
export const withTypes = (profile: Profile, types: readonly RecordType[]): Profile => ({
  ...profile,
  types: [...new Map([...profile.types, ...types].map((type) => [type.iri, type])).values()],
});
