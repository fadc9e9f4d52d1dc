import { useEffect, useState } from 'react';
import { useUi } from '../app/index.ts';
import { toast } from '../ui/index.ts';
import { useWorker } from '../worker-link/index.ts';
import { showGroup } from './panel-state.ts';

/** Tells the person when an agent submits a group while the Changes panel is closed. */
export default function Arrivals(): null {
  const [since] = useState(() => new Date().toISOString());
  const { id, title, sourceLabel, at = '' } = useWorker('changes', 'arrival').data ?? {};
  useEffect(() => {
    if (!id || at < since || useUi.getState().dockTab === 'changes') return;
    toast(`${sourceLabel} proposes “${title}”.`, {
      tone: 'draft',
      action: { label: 'Show', run: () => showGroup(id) },
    });
  }, [id, title, sourceLabel, at, since]);
  return null;
}
