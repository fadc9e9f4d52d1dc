import { Fragment, useState, type ReactNode } from 'react';
import { runCommand, useUi } from '../../app/index.ts';
import { Button, Section } from '../../ui/index.ts';
import { useCase } from '../../worker-link/index.ts';
import { OutcomeBadge, Verdict } from './outcomes.tsx';

const FIRST_SHOWN = 8;
const MORE_SHOWN = 100;

/** A test's name has no spaces, so a line may end after its punctuation. */
const breakable = (name: string): ReactNode =>
  name.split(/(?<=[._/:])(?![._/:])/).map((part, place) => (
    <Fragment key={place}>
      {place > 0 && <wbr />}
      {part}
    </Fragment>
  ));

export default function TestsSection({ id }: { id: string }): ReactNode {
  const canEdit = useUi((ui) => ui.canEdit);
  const [widened, setWidened] = useState({ id, most: FIRST_SHOWN });
  const most = widened.id === id ? widened.most : FIRST_SHOWN;
  const { data } = useCase('testRuns', 'of', id, most);
  if (data?.id !== id) return null;
  const { result } = data;
  const canPick = canEdit && data.canPick;
  if (!result && !(canPick && data.suggested)) return null;
  const pick = canPick && (
    <Button size="small" onClick={() => runCommand('field.tests')}>
      Pick tests…
    </Button>
  );
  return (
    <Section title="Test results" action={pick}>
      {!result && <p className="muted">If its location holds JUnit results, tests can decide its verdict.</p>}
      {result && <Verdict {...result} />}
      {result && result.total > 0 && (
        <ul className="plain-list test-list" aria-label="Outcomes">
          {result.tests.map(({ id: name, outcome, message }) => (
            <li key={name}>
              <div className="row">
                <span className="grow test-name">{breakable(name)}</span>
                <OutcomeBadge {...{ outcome }} />
              </div>
              {message && (
                <pre className="test-message" tabIndex={0}>
                  {message}
                </pre>
              )}
            </li>
          ))}
        </ul>
      )}
      {result && result.total > result.tests.length && (
        <Button size="small" variant="ghost" onClick={() => setWidened({ id, most: most + MORE_SHOWN })}>
          Show more of the {result.total.toLocaleString('en')}
        </Button>
      )}
    </Section>
  );
}
