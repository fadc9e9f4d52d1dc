import type { ReactNode } from 'react';
import type { Summary } from '../../../shared/assurance/overview/overview.ts';
import type { EvidenceStanding } from '../../../shared/assurance/overview/selection.ts';
import { Card, Lines, type Line, type Shade } from './parts.tsx';

const EVIDENCE: Record<EvidenceStanding, [name: string, shade: Shade]> = {
  defeated: ['Defeated', 'danger'],
  failed: ['Failed', 'danger'],
  withdrawn: ['Withdrawn', 'danger'],
  unknown: ['Unknown', 'warning'],
  untested: ['Untested', 'warning'],
  suspect: ['Suspect or expired', 'warning'],
  planned: ['Planned', 'neutral'],
  passed: ['Passed', 'success'],
  none: ['No verdict stated', 'quiet'],
};

export function EvidenceCard({ summary: { evidence, expiry } }: { summary: Summary }): ReactNode {
  const verdicts = evidence.flatMap(([standing, count]): Line | [] => {
    const [name, shade] = EVIDENCE[standing];
    const listed = { title: `Evidence: ${name.toLowerCase()}`, selection: { of: 'evidence', standing } } as const;
    return count > 0 ? { name, parts: [[shade, count]], listed } : [];
  });
  const dates = (
    [
      ['Expired', 'warning', expiry.expired, true],
      [`Expires within ${expiry.days} days`, 'quiet', expiry.soon, false],
    ] as const
  ).flatMap(([name, shade, count, expired]): Line | [] =>
    count > 0 ? { name, parts: [[shade, count]], listed: { title: name, selection: { of: 'expiry', expired } } } : [],
  );
  return (
    <Card title="Evidence by verdict">
      {verdicts.length > 0 ? <Lines lines={verdicts} /> : <p className="muted">The argument has no solutions yet.</p>}
      {verdicts.length + dates.length > 0 && <hr />}
      {dates.length > 0 && <Lines lines={dates} bars={false} />}
      {dates.length === 0 && verdicts.length > 0 && (
        <p className="muted small">No expiry date falls within the next {expiry.days} days.</p>
      )}
    </Card>
  );
}

const INDICATORS = [
  ['breached', 'Breached', 'danger'],
  ['stale', 'Stale', 'warning'],
  ['no-data', 'Without data', 'warning'],
  ['holds', 'Holding', 'success'],
] as const;

export function IndicatorCard({ summary: { indicators } }: { summary: Summary }): ReactNode {
  const lines = INDICATORS.flatMap(([state, name, shade]): Line | [] => {
    const listed = { title: `Indicators: ${name.toLowerCase()}`, selection: { of: 'indicators', state } } as const;
    return indicators[state] ? { name, parts: [[shade, indicators[state]]], listed } : [];
  });
  return (
    lines.length > 0 && (
      <Card title="Indicators">
        <Lines lines={lines} />
      </Card>
    )
  );
}

const SIGN_OFFS = [
  ['lapsed', 'Lapsed', 'warning'],
  ['unapproved', 'Unapproved', 'quiet'],
  ['approved', 'Approved', 'success'],
] as const;

export function SignOffCard({ summary, hasDraft }: { summary: Summary; hasDraft: boolean }): ReactNode {
  const lines = SIGN_OFFS.map(([standing, name, shade]): Line => ({
    name,
    parts: [[shade, summary.signOffs[standing]]],
    listed: { title: name, selection: { of: 'sign-offs', standing } },
  }));
  return (
    <Card title="Sign-offs" note={hasDraft ? 'Of the accepted case' : undefined}>
      <Lines lines={lines} />
    </Card>
  );
}
