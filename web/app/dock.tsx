import { ChevronDown, ChevronUp } from 'lucide-react';
import type { ReactNode } from 'react';
import { IconButton, Tabs } from '../ui/index.ts';
import { contributions } from './registry.ts';
import { Slots, tabOf } from './slots.tsx';
import { Splitter } from './splitter.tsx';
import { openDock, usePreferences, useUi } from './store.ts';

export function Dock(): ReactNode {
  const panels = contributions('dockPanels');
  const dockTab = useUi((ui) => ui.dockTab);
  const height = usePreferences((preferences) => preferences.dockHeight);
  const open = panels.find((panel) => panel.id === dockTab);
  if (!panels[0]) return null;
  const first = panels[0].id;
  return (
    <section className="dock" aria-label="Dock">
      {open && <Splitter pane="dockHeight" />}
      <div className="dock-tabs">
        <Tabs label="Panels" tabs={panels.map(tabOf)} value={dockTab} onChange={openDock} />
        <IconButton
          icon={open ? ChevronDown : ChevronUp}
          label={open ? 'Collapse the dock' : 'Expand the dock'}
          onClick={() => openDock(open ? null : first)}
        />
      </div>
      {open && (
        <div className="dock-panel" role="tabpanel" tabIndex={0} aria-label={open.title} style={{ height }}>
          <Slots slots={[open]} />
        </div>
      )}
    </section>
  );
}
