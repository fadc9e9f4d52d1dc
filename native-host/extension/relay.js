/* global chrome */
// The extension's service worker. It passes messages between the app and the host, and reads none of them.

const HOST_NAME = 'org.casewright.host';

// A pattern with no port matches every port, and a page that frames the app shares its origin: check both exactly.
function isTheApp({ origin, frameId, id }) {
  const { matches } = chrome.runtime.getManifest().externally_connectable;
  return id === undefined && frameId === 0 && matches.includes(`${origin}/*`);
}

chrome.runtime.onConnectExternal.addListener((page) => {
  const hangUp = (reason) => {
    page.postMessage({ closed: reason });
    page.disconnect();
  };
  if (!isTheApp(page.sender)) return hangUp('This page is not the registered app.');

  const host = chrome.runtime.connectNative(HOST_NAME);
  host.onMessage.addListener((message) => page.postMessage(message));
  page.onMessage.addListener((message) => host.postMessage(message));
  host.onDisconnect.addListener(() => hangUp(chrome.runtime.lastError?.message ?? 'Native host has exited.'));
  page.onDisconnect.addListener(() => host.disconnect());
});
