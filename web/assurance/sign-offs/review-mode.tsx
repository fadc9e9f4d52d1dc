import { Check, ChevronLeft, ChevronRight, Pin, ShieldCheck } from 'lucide-react';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import type { Brief, Stop } from '../../../shared/assurance/sign-offs/reader.ts';
import { reveal, usePreferences, useUi } from '../../app/index.ts';
import {
  Badge,
  Button,
  Checkbox,
  EmptyState,
  ErrorText,
  IconButton,
  Notice,
  plural,
  useAction,
} from '../../ui/index.ts';
import { api, useCase } from '../../worker-link/index.ts';
import { signOff, StillOpen } from './sign-dialog.tsx';
import { AiTexts, SignOffList, StandingBadge } from './sign-off-list.tsx';
import './sign-offs.css';
import { readNarrativeOf } from '../../views/narrative/narrative-section.tsx';

const STANDINGS = ['approved', 'lapsed', 'unapproved'] as const;

const Pinned = ({ path }: { path?: string }): ReactNode => path && <Badge icon={Pin}>{path}</Badge>;

const Values = ({ values }: Pick<Brief, 'values'>): ReactNode =>
  values.length > 0 && (
    <span className="sign-off-values small user-text">
      {values.map(({ label, text }, index) => (
        <span key={index}>
          <span className="muted">{label}:</span> {text}
        </span>
      ))}
    </span>
  );

function Related({ title, elements }: { title: string; elements: readonly Brief[] }): ReactNode {
  if (elements.length === 0) return null;
  return (
    <div>
      <h4 className="muted small">{title}</h4>
      {elements.map(({ id, label, statement, pin, values }) => (
        <p key={id} className="user-text">
          <span className="element-label">{label}</span> {statement} <Pinned path={pin} />
          <Values values={values} />
        </p>
      ))}
    </div>
  );
}

function StopCard({ stop }: { stop: Stop }): ReactNode {
  const { data: open, isPlaceholderData } = useCase('openItems', 'countsAt', stop.id);
  const terms = stop.terms.map(({ id, value, definition }) => ({
    id,
    label: value,
    statement: definition,
    values: [],
  }));
  return (
    <article className="sign-off-stop" aria-label={`Review ${stop.label}`}>
      <div className="stack">
        <div>
          <div className="row">
            <button type="button" className="badge accent" onClick={() => reveal(stop.id)}>
              {stop.label}
            </button>
            <span className="muted small">{stop.kind}</span>
            <Pinned path={stop.pin} />
          </div>
          <p className="sign-off-statement user-text">{stop.statement}</p>
          <Values values={stop.values} />
        </div>
        {stop.signOffs.length > 0 && <SignOffList signOffs={stop.signOffs} />}
        <AiTexts texts={stop.aiTexts} />
        <StillOpen counts={isPlaceholderData ? undefined : open} suspect={stop.suspect} />
      </div>
      <div className="stack">
        <Related title="Supported by" elements={stop.support} />
        <Related title="Challenged by" elements={stop.challenges} />
        <Related title="In the context of" elements={stop.context} />
        <Related title="Terms" elements={terms} />
        {stop.introductions.length > 0 && (
          <div>
            <h4 className="muted small">Also covered</h4>
            <div className="row wrap">
              {stop.introductions.map(({ id, name }) => (
                <Button key={id} size="small" onClick={() => readNarrativeOf(id)}>
                  The narrative of {name}
                </Button>
              ))}
            </div>
          </div>
        )}
      </div>
    </article>
  );
}

function Approve({ stop, stale }: { stop: Stop; stale: boolean }): ReactNode {
  const name = usePreferences(({ personName }) => personName.trim());
  const { version, obstacle } = stop.offer;
  // One press must not drop the condition that this reviewer gave last time.
  const hasNote = stop.signOffs.some(({ by, note }) => by === name && note !== '');
  const approve = useAction(() =>
    name && !hasNote
      ? api.signOffs.sign({ element: stop.id, scope: 'element', note: '', version }, name)
      : signOff(stop.id),
  );
  return (
    <>
      <Button size="small" onClick={() => signOff(stop.id)}>
        Sign off…
      </Button>
      <Button
        size="small"
        variant="primary"
        icon={Check}
        disabled={!!obstacle}
        pending={approve.pending || stale}
        title={name && `As ${name}`}
        onClick={() => approve.run()}
      >
        Approve {stop.label}
      </Button>
      <ErrorText error={obstacle ?? approve.error} />
    </>
  );
}

/** Walks a reviewer through what is unapproved or lapsed, from the selection on. The canvas follows. */
export default function ReviewMode(): ReactNode {
  const canEdit = useUi((ui) => ui.canEdit);
  const [from, setFrom] = useState(useUi.getState().selection);
  const [onlyLapsed, setOnlyLapsed] = useState(false);
  const { data, error, isPlaceholderData } = useCase('signOffs', 'round', from, onlyLapsed);
  const shown = data && (data.stop?.id ?? '');
  // An edit elsewhere can change the stop too, and must not take the selection from whoever is editing.
  const following = useRef(true);
  useEffect(() => {
    if (shown === undefined) return;
    if (shown && following.current) reveal(shown);
    following.current = false;
  }, [shown]);
  if (!data) return <ErrorText error={error} />;
  const { counts, stop, unreadable, wordingOnly } = data;
  const waiting = counts.lapsed + (onlyLapsed ? 0 : counts.unapproved);
  return (
    <>
      <div className="sign-off-bar row wrap" onClickCapture={() => (following.current = true)}>
        {STANDINGS.map((standing) => (
          <StandingBadge key={standing} standing={standing} count={counts[standing]} />
        ))}
        <Checkbox label="Only lapsed" checked={onlyLapsed} onChange={setOnlyLapsed} />
        {stop && (
          <div className="row wrap sign-off-acts">
            <div className="row tight">
              <IconButton
                icon={ChevronLeft}
                size="small"
                label="Previous element"
                repeatable
                onClick={() => setFrom(stop.previous)}
              />
              <span className="muted small" role="status">
                {stop.position + 1} of {waiting.toLocaleString('en')}
              </span>
              <IconButton
                icon={ChevronRight}
                size="small"
                label="Next element"
                repeatable
                onClick={() => setFrom(stop.next)}
              />
            </div>
            {canEdit && <Approve stop={stop} stale={isPlaceholderData} />}
          </div>
        )}
      </div>
      {unreadable > 0 && (
        <Notice tone="warning">
          {plural(unreadable, 'sign-off')} cannot be read, and so approve nothing. They are kept as they are.
        </Notice>
      )}
      {wordingOnly > 0 && (
        <Notice tone="warning">
          The approval of {plural(wordingOnly, 'element')} covers the wording and links only, not evidence details or
          other fields. Sign off again to cover those.
        </Notice>
      )}
      {stop ? (
        <StopCard stop={stop} />
      ) : (
        <EmptyState icon={ShieldCheck} title={onlyLapsed ? 'No approval has lapsed' : 'Nothing waits for a sign-off'}>
          An element comes back here when something that its approval covers is changed.
        </EmptyState>
      )}
    </>
  );
}
