import { describeFinding, type Report, type ReportedFinding } from './report.ts';

/** A case's text must not break lines or steer the terminal. */
export const printable = (text: string): string => text.replace(/\p{Cc}+/gu, ' ');

const counted = (count: number, one: string, many: string): string => `${count} ${count === 1 ? one : many}`;

function findingLine(finding: ReportedFinding): string {
  const place = [finding.file, finding.line].filter((part) => part !== undefined).join(':');
  return `${place}: ${finding.severity}: ${describeFinding(finding)} [${finding.rule}]`;
}

export function asText({ counts, findings, checks_run, catalog, note }: Report): string {
  const problems = findings.filter(({ severity }) => severity === 'problem').length;
  const size = [
    counted(counts.goals, 'goal', 'goals'),
    counted(counts.strategies, 'strategy', 'strategies'),
    counted(counts.solutions, 'solution', 'solutions'),
  ];
  const result = `${counted(problems, 'problem', 'problems')} and ${counted(findings.length - problems, 'advisory', 'advisories')}`;
  return [
    ...findings.map(findingLine),
    ...(findings.length > 0 ? [''] : []),
    `${result} in a case of ${size.join(', ')}.`,
    `${checks_run.length} checks ran, with ${catalog.title} ${catalog.version}; --json lists them.`,
    note,
  ]
    .map(printable)
    .join('\n');
}
