import type { ReactNode } from 'react';
import { Button, ErrorText, Notice, useAction } from '../ui/index.ts';
import { restartInNewVersion, useUpdate } from './update.ts';

const MESSAGES = {
  ready: 'A new version of Casewright is ready. Your work is saved first, and will be here after the update.',
  taken: 'Casewright was updated in another tab. Update this one too, as parts of the old version may no longer load.',
};

export function UpdateNotice(): ReactNode {
  const { state } = useUpdate();
  const update = useAction(restartInNewVersion);
  if (!state) return null;
  return (
    <Notice
      tone="accent"
      action={
        <Button size="small" pending={update.pending} onClick={() => update.run()}>
          Update now
        </Button>
      }
    >
      <span role="status">{MESSAGES[state]}</span>
      <ErrorText error={update.error} />
    </Notice>
  );
}
