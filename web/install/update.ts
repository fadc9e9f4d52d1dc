import { Workbox } from 'workbox-window';
import { create } from 'zustand';
import { saveTypedText } from '../ui/unsaved-text.ts';
import { api } from '../worker-link/index.ts';

const CHECK_EVERY = 60 * 60 * 1000;

/** `ready`: a new version is waiting. `taken`: another tab has switched to it, and this one still runs the old. */
export const useUpdate = create<{ state?: 'ready' | 'taken' }>(() => ({}));

const workbox = new Workbox('./sw.js');

/** Caches the whole app for offline use, and watches for a new version, which takes over only when the person says so. */
export function registerServiceWorker(): void {
  // Browsers offer service workers only on https and localhost, and not in every private window.
  if (!('serviceWorker' in navigator)) return;
  let controlled = navigator.serviceWorker.controller !== null;
  navigator.serviceWorker.addEventListener('controllerchange', () => {
    if (controlled) useUpdate.setState({ state: 'taken' });
    controlled = true;
  });
  workbox.addEventListener('waiting', () => useUpdate.setState({ state: 'ready' }));
  // Without the cache, or with no network to ask, the app works as it is.
  const carryOn = (): void => undefined;
  workbox.register().then(() => setInterval(() => workbox.update().catch(carryOn), CHECK_EVERY), carryOn);
}

/** Stores what is being typed, then restarts in the new version. */
export async function restartInNewVersion(): Promise<void> {
  if (!(await saveTypedText()))
    throw new Error('Some text could not be saved. Mend it or press Escape in its field, then update.');
  await api.project.flush();
  if (useUpdate.getState().state === 'ready') {
    await new Promise((resolve) => {
      navigator.serviceWorker.addEventListener('controllerchange', resolve, { once: true });
      workbox.messageSkipWaiting();
    });
  }
  location.reload();
}
