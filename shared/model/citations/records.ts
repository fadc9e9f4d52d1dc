import { z } from 'zod';
import { ORIGINALS_KIND, type RecordKind } from '../records/record.ts';
import { CHANGE_CLASSES } from './revision.ts';
import { offsetSchema } from './spans.ts';

export const hashSchema = z.string().regex(/^[0-9a-f]{64}$/);
export const rangeSchema = z.object({ start: offsetSchema, end: offsetSchema });

const revisionSchema = z.object({
  /** Of the extracted text. */
  hash: hashSchema,
  fileName: z.string(),
  format: z.string(),
  attachedAt: z.string(),
  length: offsetSchema,
  pageCount: offsetSchema,
  warnings: z.array(z.string()),
  /** Of a text file. */
  encoding: z.string().optional(),
  /** The version of the readers. Absent from what the first of them read. */
  reader: z.int().optional(),
  /** What the source was called, if the next revision brought another title. */
  title: z.string().optional(),
});

const sourceSchema = z.object({
  id: z.string(),
  label: z.string().regex(/^S[1-9]\d*$/),
  title: z.string(),
  /** Oldest first. */
  revisions: z.tuple([revisionSchema], revisionSchema),
});

const textSchema = z.object({
  text: z.string(),
  pages: z.array(z.object({ label: z.string(), start: offsetSchema })),
});

const classedSchema = z.object({
  change: z.enum(CHANGE_CLASSES),
  places: z.array(rangeSchema),
  /** A hash of the words at `places`, which tells one alteration from the next without holding any text. */
  wording: z.string(),
});

const comparisonSchema = z.object({
  source: z.string(),
  revision: hashSchema,
  /** By citation key. */
  citations: z.record(z.string(), classedSchema),
});

const exclusionSchema = z.object({
  reason: z.string(),
  by: z.string(),
  at: z.string(),
  /** A table's row as the person saw it. A source's requirement needs none: its key changes with its words. */
  row: z.object({ table: z.string(), key: z.string(), cells: z.array(z.tuple([z.string(), z.string()])) }).optional(),
});

const observationSchema = z.object({
  today: z.iso.date(),
  /** A null hash: the file is not there. A path that is not listed was not looked at. */
  files: z.array(z.object({ path: z.string(), hash: hashSchema.nullable() })),
});

export type SourceRevision = z.infer<typeof revisionSchema>;
export type SourceRecord = z.infer<typeof sourceSchema>;
export type StoredText = z.infer<typeof textSchema>;
export type StoredClass = z.infer<typeof classedSchema>;
export type Comparison = z.infer<typeof comparisonSchema>;
export type Exclusion = z.infer<typeof exclusionSchema>;
export type Observation = z.infer<typeof observationSchema>;

export const SOURCES: RecordKind<SourceRecord> = { name: 'sources', place: 'shared', schema: sourceSchema };

/** By hash. A text may be licensed, so it stays local until a person shares it. */
export const LOCAL_TEXTS: RecordKind<StoredText> = { name: 'source-texts', place: 'local', schema: textSchema };
export const SHARED_TEXTS: RecordKind<StoredText> = {
  name: 'shared-source-texts',
  place: 'shared',
  schema: textSchema,
};

/** By the hash of a text: that of the file that it was read from, which the browser keeps. */
export const ORIGINALS: RecordKind<{ text: string; file: string }> = {
  name: ORIGINALS_KIND,
  place: 'local',
  schema: z.object({ text: hashSchema, file: hashSchema }),
};

/** By citation key: the clause that a person gave to the words of a requirement. Empty for none. */
export const CORRECTED_CLAUSES: RecordKind<string> = { name: 'corrected-clauses', place: 'shared', schema: z.string() };

/** How citations fared in a later revision. Shared, so that a clone without the texts reaches the same verdict. */
export const COMPARISONS: RecordKind<Comparison> = {
  name: 'source-comparisons',
  place: 'shared',
  schema: comparisonSchema,
};

/** Rows and requirements that a person has ruled out. */
export const EXCLUSIONS: RecordKind<Exclusion> = { name: 'not-applicable', place: 'shared', schema: exclusionSchema };

/** By source id. A grant never comes from a project's files. */
export const OPEN_TO_AGENTS: RecordKind<true> = {
  name: 'sources-open-to-agents',
  place: 'browser',
  schema: z.literal(true),
};

/** The date and the pinned files, as this machine last saw them. */
export const OBSERVATIONS: RecordKind<Observation> = {
  name: 'evidence-observations',
  place: 'browser',
  schema: observationSchema,
};
