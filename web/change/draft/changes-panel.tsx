import { CheckCheck, GitPullRequestDraft, Trash2 } from 'lucide-react';
import type { ReactNode } from 'react';
import { openSettings, usePreferences, useUi } from '../../app/index.ts';
import { Button, Checkbox, EmptyState, ErrorText, plural, useAction } from '../../ui/index.ts';
import { Pager } from '../../ui/pager.tsx';
import { useWorker } from '../../worker-link/index.ts';
import { acceptAll, discardDraft } from './decisions.tsx';
import { Row } from './group-row.tsx';
import { usePanel } from './panel-state.ts';

export default function ChangesPanel(): ReactNode {
  const { start, expanded, onlyBlocked } = usePanel();
  const canEdit = useUi((ui) => ui.canEdit);
  const isNamed = usePreferences(({ personName }) => personName.trim() !== '');
  const { data: page, error } = useWorker('changes', 'page', start, expanded, onlyBlocked);
  const [accept, discard] = [useAction(acceptAll), useAction(discardDraft)];
  if (error || !page) return <ErrorText error={error} />;
  const { summary, rows } = page;
  if (summary.groups === 0)
    return (
      <EmptyState icon={GitPullRequestDraft} title="No proposals">
        What an AI review or a connected agent proposes waits here. Nothing reaches the file until you accept it.
      </EmptyState>
    );
  return (
    <>
      <div className="changes-bar">
        <div className="row wrap">
          <span className="grow muted">{plural(summary.groups, 'proposal')}, not yet in the file</span>
          {(summary.needAttention > 0 || onlyBlocked) && (
            <Checkbox
              label={`Only those needing attention (${summary.needAttention})`}
              checked={onlyBlocked}
              onChange={(checked) => usePanel.setState({ onlyBlocked: checked, start: 0 })}
            />
          )}
          <Pager page={page} onChange={(next) => usePanel.setState({ start: next })} />
          <Button size="small" variant="ghost" icon={Trash2} disabled={!canEdit} onClick={discard.run}>
            Discard
          </Button>
          <Button
            size="small"
            variant="primary"
            icon={CheckCheck}
            disabled={!canEdit || onlyBlocked || summary.acceptable.length === 0}
            pending={accept.pending}
            onClick={() => accept.run(summary, rows)}
          >
            Accept all
          </Button>
        </div>
        {canEdit && !isNamed && (
          <p className="muted small">
            Until you give your name, reports say that “Unnamed user” accepted these.{' '}
            <button type="button" className="change-link" onClick={() => openSettings('general')}>
              Give it…
            </button>
          </p>
        )}
        <ErrorText error={accept.error} />
        <ErrorText error={discard.error} />
      </div>
      <ul key={page.start} className="plain-list change-groups" aria-label="Proposals">
        {rows.map((row) => (
          <Row key={row.id} row={row} />
        ))}
      </ul>
    </>
  );
}
