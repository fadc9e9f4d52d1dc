import { Check, CircleAlert, Info, PencilLine, TriangleAlert, X } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import type { ChangeLine } from '../../../shared/views/diff/lines.ts';
import type { GroupBrief, GroupRow } from '../../../shared/assurance/draft-checks/rows.ts';
import { useUi } from '../../app/index.ts';
import { DraftImpact } from './draft-impact.tsx';
import { Badge, Button, ErrorText, IconButton, Notice, plural, useAction } from '../../ui/index.ts';
import { Author } from './author.tsx';
import { acceptGroup, previewElement, rejectGroup } from './decisions.tsx';
import { goTo, Lines } from './lines.tsx';
import { showGroup, usePanel } from './panel-state.ts';

const PARTS = { element: 'element', link: 'link', glossary: 'glossary line' } as const;
const VERBS = { added: 'Adds', changed: 'Changes', removed: 'Removes' } as const;

/** "Adds 3 elements, 3 links · Removes 1 link". */
function countsInWords({ counts }: GroupRow): string {
  const phrases = (['added', 'changed', 'removed'] as const).flatMap((change) => {
    const parts = (['element', 'link', 'glossary'] as const)
      .filter((part) => counts[part][change] > 0)
      .map((part) => plural(counts[part][change], PARTS[part]));
    return parts.length > 0 ? `${VERBS[change]} ${parts.join(', ')}` : [];
  });
  return phrases.join(' · ');
}

function GroupLinks({ label, groups }: { label: string; groups: readonly GroupBrief[] }): ReactNode {
  if (groups.length === 0) return null;
  return (
    <p className="small">
      <span className="muted">{label} </span>
      {groups.map(({ id, title }, index) => (
        <span key={id}>
          {index > 0 && ', '}
          <button type="button" className="change-link" onClick={() => showGroup(id)}>
            {title}
          </button>
        </span>
      ))}
    </p>
  );
}

function Findings({ row: { findings, findingCount, acknowledgedFindings } }: { row: GroupRow }): ReactNode {
  const problems = findings.filter(({ isProblem }) => isProblem);
  const list = (shown: GroupRow['findings']): ReactNode =>
    shown.length > 0 && (
      <ul className="plain-list small">
        {shown.map(({ key, label, message, isProblem, guidelineId }) => (
          <li key={key} className={`change-finding ${isProblem ? 'problem' : ''}`}>
            {isProblem ? <CircleAlert size={13} /> : <Info size={13} />}
            <span className="user-text">
              {isProblem && 'Problem at '}
              {label}: {message} {guidelineId}
            </span>
          </li>
        ))}
      </ul>
    );
  return (
    <>
      {acknowledgedFindings.length > 0 && (
        <Notice tone="warning">
          Its author submitted it knowing of {plural(acknowledgedFindings.length, 'problem')}:
          <ul className="change-titles">
            {acknowledgedFindings.map((finding, index) => (
              <li key={index}>{finding}</li>
            ))}
          </ul>
        </Notice>
      )}
      {list(problems.filter(({ label, message }) => !acknowledgedFindings.includes(`${label}: ${message}`)))}
      {findingCount > problems.length && (
        <details className="small">
          <summary className="muted">
            {plural(findingCount - problems.length, problems.length > 0 ? 'further finding' : 'advisory finding')}
          </summary>
          {list(findings.filter(({ isProblem }) => !isProblem))}
          {findingCount > findings.length && <p className="muted">Open items has the rest.</p>}
        </details>
      )}
    </>
  );
}

function State({ row }: { row: GroupRow }): ReactNode {
  if (row.needsAttention)
    return (
      <Badge tone="warning" icon={TriangleAlert}>
        Needs attention
      </Badge>
    );
  return row.state === 'building' && <Badge icon={PencilLine}>Still being written</Badge>;
}

export function Row({ row }: { row: GroupRow }): ReactNode {
  const { id, title, verdict, lines, lineCount, guidelines, reviewItemIds } = row;
  const canEdit = useUi((ui) => ui.canEdit);
  const current = usePanel((panel) => (panel.current?.id === id ? panel.current : null));
  const item = useRef<HTMLLIElement>(null);
  useEffect(() => void (current && item.current?.scrollIntoView({ block: 'nearest' })), [current]);
  const accept = useAction((version: string) => acceptGroup(row, version));
  const decide = useAction((decision: () => Promise<void>) => decision());
  const also = verdict.possible ? verdict.alsoAccepts : [];

  const select = (): void => {
    usePanel.setState({ current: { id } });
    goTo(row.place);
  };
  const acceptAlone = ({ part, name, element }: ChangeLine): ReactNode =>
    part !== 'link' && (
      <IconButton
        icon={Check}
        size="small"
        label={`Accept only ${name}…`}
        onClick={() => decide.run(() => previewElement(element))}
      />
    );

  return (
    <li ref={item} className="change-group" aria-label={title} aria-current={current ? true : undefined}>
      <div className="change-group-head">
        <div className="grow row wrap">
          <button type="button" className="change-title user-text" onClick={select}>
            {title}
          </button>
          <State row={row} />
          {guidelines.map((guideline) => (
            <Badge key={guideline.id} title={guideline.title}>
              {guideline.id}
            </Badge>
          ))}
        </div>
        <Button size="small" icon={X} disabled={!canEdit} onClick={() => decide.run(() => rejectGroup(row))}>
          Reject
        </Button>
        <Button
          size="small"
          icon={Check}
          disabled={!canEdit || !verdict.possible}
          pending={accept.pending}
          onClick={() => verdict.possible && accept.run(verdict.version)}
        >
          {also.length > 0 ? `Accept with ${also.length} more` : 'Accept'}
        </Button>
      </div>
      <div className="row wrap change-facts muted small">
        <Author group={row} />
        {row.session && <span>session {row.session.slice(0, 4)}</span>}
        <span>{countsInWords(row) || 'No changes yet'}</span>
        {reviewItemIds.length > 0 && <span>Answers {plural(reviewItemIds.length, 'review finding')}</span>}
      </div>
      <ErrorText error={accept.error} />
      <ErrorText error={decide.error} />
      {!verdict.possible && lineCount > 0 && (
        <Notice tone="warning">
          {verdict.reason}{' '}
          {row.needsAttention && 'The proposal stays off the canvas until its author reworks it, or you reject it.'}
        </Notice>
      )}
      <GroupLinks label="Depends on, and also accepts:" groups={also} />
      <DraftImpact choice={{ groups: [id] }} />
      {row.summary && <p className="user-text">{row.summary}</p>}
      {row.rationale && (
        <p className="user-text">
          <span className="muted">Why: </span>
          {row.rationale}
        </p>
      )}
      <Lines lines={lines} linked action={canEdit && verdict.possible && lineCount > 1 ? acceptAlone : undefined} />
      {lineCount > lines.length && (
        <button
          type="button"
          className="change-link small"
          onClick={() => usePanel.setState(({ expanded }) => ({ expanded: [...expanded, id] }))}
        >
          Show all {lineCount.toLocaleString('en')} changes
        </button>
      )}
      <Findings row={row} />
    </li>
  );
}
