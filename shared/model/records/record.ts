/** The version of the envelope that records are stored in, in the browser and in the project folder. */
export const RECORD_FORMAT = 1;

/** `shared` records go to colleagues through git, `local` ones stay in this folder, `browser` ones in this browser. */
export type Place = 'shared' | 'local' | 'browser';

/** A kind of JSON record that a project keeps beside its SACM files. A zod schema fits `schema`. */
export interface RecordKind<T> {
  /** Lower-case words and hyphens. It names the kind's folder, and is unique across places. */
  readonly name: string;
  readonly place: Place;
  readonly schema: { safeParse(value: unknown): { success: true; data: T } | { success: false } };
}

/** The one kind whose `file` is no argument file: it is the hash of a source's original. */
export const ORIGINALS_KIND = 'source-originals';

export interface StoredRecord {
  readonly kind: string;
  readonly place: Place;
  /** Unique within its kind, also when letter case is ignored: it names a file. */
  readonly id: string;
  readonly format: number;
  readonly value: unknown;
  /** Its file is now empty or cannot be read. `value` is what it last held. */
  readonly damaged?: 'empty' | 'unreadable';
}

/** A record to store or, with no value, to remove. */
export type RecordChange = Omit<StoredRecord, 'value'> & { readonly value?: unknown };

export function putRecord<T>(kind: RecordKind<T>, id: string, value: T): RecordChange {
  if (!kind.schema.safeParse(value).success) throw new Error(`This is not a valid ${kind.name} record.`);
  return { ...removeRecord(kind, id), value };
}

export const removeRecord = (kind: RecordKind<unknown>, id: string): RecordChange => ({
  kind: kind.name,
  place: kind.place,
  id,
  format: RECORD_FORMAT,
});
