import { memo } from '../../memo.ts';
import { recordPath, UNREADABLE } from '../../model/records/project-layout.ts';
import type { StoredRecord } from '../../model/records/record.ts';
import type { Records } from '../../model/records/records.ts';
import { Refusal } from '../../refusal.ts';
import { folded } from '../tables/table.ts';
import { LIBRARY } from './library.ts';
import { PATTERNS, type Pattern } from './pattern.ts';
import { decisionsOf, roleNames, rolesOf } from './roles.ts';

/** The project's own patterns, then the library's. */
export const patternsIn = memo((records: Records): readonly Pattern[] => [
  ...records.all(PATTERNS).filter(({ id }) => !LIBRARY.some((each) => each.id === id)),
  ...LIBRARY,
]);

export const findPattern = (records: Records, idOrName: string): Pattern | undefined =>
  patternsIn(records).find(({ id }) => id === idOrName) ??
  patternsIn(records).find(({ id, name }) => [id, folded(name)].includes(folded(idOrName)));

const faultOf = (record: StoredRecord): string =>
  `${recordPath(record)} ${record.format === UNREADABLE ? 'is not JSON with “format” and “value”' : 'is no pattern that this version knows'}`;

export function requirePattern(records: Records, idOrName: string): Pattern {
  const pattern = findPattern(records, idOrName);
  if (pattern) return pattern;
  const ids = patternsIn(records).map(({ id }) => id);
  const faults = records
    .damaged([PATTERNS])
    .flatMap((record) => (record.kind === PATTERNS.name ? faultOf(record) : []));
  const damaged = faults.length > 0 ? ` It may be in a file that cannot be read: ${faults.join('; ')}.` : '';
  throw new Refusal(
    `There is no pattern “${idOrName.slice(0, 80)}”.${damaged} Use one of: ${ids.join(', ')}.`,
    'not_found',
  );
}

/** A pattern as scripts and agents are told of it. `lists` are those of `roles` that take several values. */
export const describePattern = (pattern: Pattern) => ({
  id: pattern.id,
  name: pattern.name,
  intent: pattern.intent,
  roles: roleNames(pattern),
  lists: rolesOf(pattern).lists.map(({ role }) => role),
  choices: decisionsOf(pattern).map(({ least, most, nodes }) => ({
    least,
    most: most ?? nodes.length,
    among: nodes.map(({ key, text }) => ({ key, text })),
  })),
  applies: pattern.applies,
  pitfalls: pattern.pitfalls,
  origin: pattern.origin,
});
