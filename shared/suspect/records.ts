import { z } from 'zod';
import type { RecordKind } from '../records/record.ts';
import type { CauseFinder } from './cause.ts';

const causeSchema = z.object({
  element: z.string(),
  kind: z.string(),
  subject: z.string(),
  state: z.string(),
  message: z.string(),
});

const clearanceSchema = z.object({
  cause: causeSchema,
  file: z.string(),
  reason: z.string().regex(/\S/),
  by: z.string(),
  at: z.string(),
});

export type Clearance = z.infer<typeof clearanceSchema>;

export const CLEARANCES: RecordKind<Clearance> = { name: 'clearances', place: 'shared', schema: clearanceSchema };

/** What was suspect when a case was shared. A viewer has neither the folder nor the sources to find it again. */
export const CARRIED_CAUSES: RecordKind<z.infer<typeof causeSchema>> = {
  name: 'carried-causes',
  place: 'browser',
  schema: causeSchema,
};

export const carriedCauses: CauseFinder = ({ records }) => records.all(CARRIED_CAUSES);
