import { useEffect, type ReactNode } from 'react';
import { Boundary, Prompts, Toasts } from '../ui/index.ts';
import { runShortcut } from './commands.ts';
import { contributions } from './registry.ts';
import { Slots } from './slots.tsx';
import { closeDialog, useUi } from './store.ts';

/** What is there with or without a case: shortcuts, dialogs and messages. */
export function Overlays(): ReactNode {
  const dialog = useUi((ui) => ui.dialog);
  const Open = contributions('dialogs').find(({ id }) => id === dialog)?.component;
  useEffect(() => {
    addEventListener('keydown', runShortcut);
    return () => removeEventListener('keydown', runShortcut);
  }, []);
  return (
    <>
      <Slots slots={contributions('overlays')} />
      {Open && (
        <Boundary key={dialog}>
          <Open onClose={closeDialog} />
        </Boundary>
      )}
      <Boundary>
        <Prompts />
      </Boundary>
      <Toasts />
    </>
  );
}
