import { useEffect } from 'react';
import { reportFailure, reveal, useUi } from '../app/index.ts';
import { toast } from '../ui/index.ts';
import { reader } from '../worker-link/index.ts';
import { linkedElement } from './address.ts';

/** Goes to the element that the address names, when a case opens and when the address changes. */
export default function ElementLink(): null {
  const hasCase = useUi((ui) => ui.hasCase);
  useEffect(() => {
    const follow = (): void =>
      void reportFailure(async () => {
        const wanted = linkedElement();
        if (wanted === null) return;
        if (!hasCase) return toast('Open the case that this link belongs to, and its element will be shown.');
        const id = await reader.search.resolve(wanted);
        if (id) reveal(id);
        else
          toast(`This link is to "${wanted}", which does not name one element of the open argument file.`, {
            tone: 'warning',
          });
      });
    follow();
    addEventListener('hashchange', follow);
    return () => removeEventListener('hashchange', follow);
  }, [hasCase]);

  // An address that named another element than the selected one would mislead whoever copies it.
  useEffect(
    () =>
      useUi.subscribe(({ selection }, previous) => {
        if (
          selection === previous.selection ||
          previous.selection === null ||
          linkedElement() === null ||
          linkedElement() === selection
        )
          return;
        history.replaceState(null, '', location.pathname + location.search);
      }),
    [],
  );
  return null;
}
