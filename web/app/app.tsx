import { lazy, type ReactNode } from 'react';
import OutlinePane from '../outline/outline-pane.tsx';
import { Welcome } from '../welcome/welcome.tsx';
import { Overlays } from './overlays.tsx';
import { Shell } from './shell.tsx';
import { useUi } from './store.ts';

const Inspector = lazy(() => import('../inspector/inspector.tsx'));

export function App(): ReactNode {
  const caseKey = useUi((ui) => ui.caseKey);
  return (
    <>
      {caseKey ? <Shell key={caseKey} outline={<OutlinePane />} inspector={<Inspector />} /> : <Welcome />}
      <Overlays />
    </>
  );
}
