import Papa from 'papaparse';
import type { CoverageRow } from './coverage.ts';

const FIELDS = [
  'Source',
  'Requirement',
  'Clause',
  'Page',
  'Statement',
  'Quote',
  'Status',
  'Claims',
  'Reason',
  'Suspect',
  'In latest revision',
];

/** With a byte order mark, which Excel needs to read UTF-8, and with no cell that a spreadsheet would run. */
export function coverageCsv(title: string, rows: readonly CoverageRow[]): string {
  const data = rows.map((row) => [
    title,
    row.id,
    row.clause,
    row.page,
    row.statement,
    row.quote,
    row.status,
    row.claims.map(({ label }) => label).join(' '),
    row.reason,
    row.suspect ? 'yes' : 'no',
    row.change,
  ]);
  return `\uFEFF${Papa.unparse({ fields: FIELDS, data }, { escapeFormulae: /^[=+\-@\t\r]/ })}\r\n`;
}
