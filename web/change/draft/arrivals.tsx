import { useEffect, useRef, useState, type ReactNode } from 'react';
import { useUi } from '../../app/index.ts';
import { toast, withdrawToast } from '../../ui/toast.tsx';
import { useWorker } from '../../worker-link/index.ts';
import { showGroup } from './panel-state.ts';

function Announcer({ since }: { since: string }): null {
  const { id, title, sourceLabel, at = '' } = useWorker('changes', 'arrival').data ?? {};
  const announced = useRef<string[]>([]);
  const isPanelOpen = useUi((ui) => ui.dockTab === 'changes');
  // The messages would lie over the proposals that they announce.
  useEffect(() => {
    if (isPanelOpen) for (const message of announced.current.splice(0)) withdrawToast(message);
  }, [isPanelOpen]);
  useEffect(() => {
    if (!id || at < since || useUi.getState().dockTab === 'changes') return;
    const message = `${sourceLabel} proposes “${title}”.`;
    announced.current.push(message);
    toast(message, { tone: 'draft', action: { label: 'Show', run: () => showGroup(id) } });
  }, [id, title, sourceLabel, at, since]);
  return null;
}

/** Tells the person when an agent submits a group while the Changes panel is closed. */
export default function Arrivals(): ReactNode {
  const [since] = useState(() => new Date().toISOString());
  // Asking makes the worker load the draft's code, which the welcome page does not need.
  return useUi((ui) => ui.hasCase) && <Announcer since={since} />;
}
