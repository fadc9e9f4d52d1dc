import type { CaseSnapshot } from '../../reader/snapshot.ts';

export const REGISTERS = ['evidence', 'assessments', 'glossary', 'open-items'] as const;
export type Register = (typeof REGISTERS)[number];

export interface WriteOptions {
  /** Absent for each element's primary text. */
  readonly language?: string;
  /** The id or label of the element whose branch alone is written. */
  readonly branch?: string;
  /** For CSV: a register in place of the elements. */
  readonly register?: Register;
}

export interface Written {
  readonly content: string | Uint8Array;
  /** What the format could not hold, for the person who exports. */
  readonly notes: readonly string[];
}

export interface Writer {
  readonly title: string;
  /** The file endings that choose it. The first is the usual one. */
  readonly endings: readonly [string, ...string[]];
  readonly mediaType: string;
  /** The options that it heeds. */
  readonly options: readonly (keyof WriteOptions)[];
  /** Writes the accepted case, never the draft. */
  write(snapshot: CaseSnapshot, options: WriteOptions): Promise<Written>;
}
