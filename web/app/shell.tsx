import { useEffect, useState, type ReactNode } from 'react';
import { Boundary } from '../ui/index.ts';
import { urgentPainted } from '../worker-link/updates.ts';
import { Dock } from './dock.tsx';
import { contributions } from './registry.ts';
import './shell.css';
import { HasPicture, AfterPicture, Slots } from './slots.tsx';
import { Splitter } from './splitter.tsx';
import { ARGUMENT_VIEW, usePreferences, useUi } from './store.ts';
import { Toolbar } from './toolbar.tsx';
import { WayBack } from './way-back.tsx';
import { useNotation } from '../ui/notation.ts';
import { useCase } from '../worker-link/index.ts';

/** The window of an open case. */
export function Shell({ outline, inspector }: { outline: ReactNode; inspector: ReactNode }): ReactNode {
  const { outlineOpen, inspectorOpen, outlineWidth, inspectorWidth } = usePreferences();
  const current = useUi((ui) => ui.view);
  // The argument stays mounted behind other views, so that it keeps its place, zoom and folds.
  const views = contributions('views').filter(({ id }) => id === current || id === ARGUMENT_VIEW);
  const wide = views.some((view) => view.id === current && view.wide);
  const [hasPicture, setHasPicture] = useState(false);
  useEffect(() => void urgentPainted().then(() => setHasPicture(true)), []);
  return (
    <HasPicture value={hasPicture}>
      <div className="shell">
        <AfterPicture>
          <FollowNotation />
        </AfterPicture>
        <Toolbar />
        <Slots slots={contributions('banners')} />
        <div className="panes">
          {outlineOpen && (
            <aside className="side-pane" aria-label="Outline" hidden={wide} style={{ width: outlineWidth }}>
              <div className="side-pane-content">
                <AfterPicture>{outline}</AfterPicture>
              </div>
              <Splitter pane="outlineWidth" />
            </aside>
          )}
          <main className="centre" data-wide={wide}>
            <div className="views">
              {views.map((view) => (
                <div key={view.id} className="view" role="tabpanel" aria-label={view.title} inert={view.id !== current}>
                  {view.within && <WayBack view={view} />}
                  <Boundary>
                    <view.component />
                  </Boundary>
                </div>
              ))}
            </div>
            <Dock />
          </main>
          {inspectorOpen && !wide && (
            <aside className="side-pane" aria-label="Inspector" style={{ width: inspectorWidth }}>
              <Splitter pane="inspectorWidth" />
              <div className="side-pane-content">
                <AfterPicture>{inspector}</AfterPicture>
              </div>
            </aside>
          )}
        </div>
        <StatusBar />
      </div>
    </HasPicture>
  );
}

export function FollowNotation(): null {
  const { data: notation = 'gsn' } = useCase('diagram', 'notation');
  useEffect(() => {
    useNotation.setState(notation, true);
    return () => useNotation.setState('gsn', true);
  }, [notation]);
  return null;
}

function StatusBar(): ReactNode {
  const items = contributions('statusItems');
  return (
    <footer className="status-bar">
      <Slots slots={items.filter((item) => item.side !== 'right')} />
      <span className="grow" />
      <Slots slots={items.filter((item) => item.side === 'right')} />
    </footer>
  );
}
