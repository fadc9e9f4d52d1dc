import { z } from 'zod';
import type { RecordKind } from '../../model/records/record.ts';

const signOffSchema = z.object({
  id: z.string(),
  file: z.string(),
  element: z.string(),
  label: z.string(),
  scope: z.enum(['element', 'branch']),
  by: z.string().regex(/\S/),
  at: z.string(),
  note: z.string(),
  /** Each approved element, with the hash of its scope and the positions of that scope's parts, space-separated. */
  covers: z.array(
    z.object({
      element: z.string(),
      hash: z.string(),
      /** The hash of the evidence details and other fields in its scope. Older sign-offs did not cover those. */
      values: z.string().optional(),
      parts: z.string(),
    }),
  ),
  /** What was approved, in words, so that a clone can show what has changed since. */
  parts: z.array(
    z.object({ key: z.string(), name: z.string(), text: z.string(), unshared: z.literal(true).optional() }),
  ),
  /** Each solution in its scope whose verdict came from tests, with the approved elements that rest on it. */
  tests: z
    .array(
      z.object({
        element: z.string(),
        within: z.array(z.string()),
        verdict: z.string(),
        /** The tests' ids, by outcome. */
        outcomes: z.record(z.string(), z.array(z.string())),
      }),
    )
    .optional(),
  /** Each link to a table's row in its scope, with the approved elements that rest on it and how the row stood. */
  rows: z
    .array(z.object({ element: z.string(), within: z.array(z.string()), tag: z.string(), state: z.string() }))
    .optional(),
});

/** One approval by one person. It is never rewritten and is named by its content, so git merges it. */
export type SignOff = z.infer<typeof signOffSchema>;
export type Scope = SignOff['scope'];
export type Cover = SignOff['covers'][number];
export type SignedTests = NonNullable<SignOff['tests']>[number];
export type SignedRow = NonNullable<SignOff['rows']>[number];
export type SignedPart = SignOff['parts'][number];

export const SIGN_OFFS: RecordKind<SignOff> = { name: 'sign-offs', place: 'shared', schema: signOffSchema };

/** Said of a sign-off whose covers have no `values`, wherever it shows. */
export const WORDING_ONLY = 'It covers the wording and links only, not evidence details or other fields.';
