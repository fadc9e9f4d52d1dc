import type { Evidence } from '../../shared/gsn/evidence.ts';

export type EvidenceField = keyof Evidence;

export interface Column {
  field: EvidenceField;
  title: string;
  width: number;
}

export const IDENTITY: Column[] = [
  { field: 'location', title: 'Location', width: 220 },
  { field: 'cited_section', title: 'Cited section', width: 150 },
  { field: 'owner', title: 'Owner', width: 140 },
  { field: 'type', title: 'Type', width: 130 },
  { field: 'version', title: 'Version', width: 84 },
  { field: 'date', title: 'Date', width: 112 },
  { field: 'maturity', title: 'Maturity', width: 112 },
];

export const SUFFICIENCY: Column[] = [
  { field: 'acceptance_criteria', title: 'Acceptance criteria', width: 240 },
  { field: 'result', title: 'Result', width: 180 },
  { field: 'coverage', title: 'Coverage', width: 220 },
  { field: 'limitations', title: 'Limitations', width: 220 },
];

export const COLUMNS: Column[] = [
  ...IDENTITY,
  ...SUFFICIENCY,
  { field: 'controlled_environment', title: 'Controlled in', width: 170 },
  { field: 'notes', title: 'Notes', width: 220 },
];
