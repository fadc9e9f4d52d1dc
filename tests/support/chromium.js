import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';

export function findProgram(...names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
}

/**
 * Undefined means Playwright's own download. Branded Chrome will not do, since it ignores --load-extension; nor will a
 * snap, which cannot start a native host.
 */
export function findChromium() {
  if (process.env.CHROME_PATH) return process.env.CHROME_PATH;
  return existsSync('/snap/bin/chromium') ? undefined : findProgram('chromium', 'chromium-browser');
}

// The omnibox's pages cost seconds in each new window. This list replaces Playwright's, so it repeats what tests rely on.
const UNWANTED_FEATURES = [
  ...['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'WebUIOmniboxFullPopup', 'AimEnabled', 'LensOverlay'],
  ...['AvoidUnnecessaryBeforeUnloadCheckSync', 'DestroyProfileOnBrowserClose', 'HttpsUpgrades', 'PaintHolding'],
  ...['MediaRouter', 'NetworkTimeServiceQuerying', 'OptimizationHints', 'PreconnectToSearch'],
];

/** Headless, with extensions, and unable to reach anything but this machine. */
export const launchOptions = (...moreArgs) => ({
  executablePath: findChromium(),
  channel: 'chromium',
  args: [
    '--disable-gpu',
    '--disable-quic',
    `--disable-features=${UNWANTED_FEATURES}`,
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1',
    ...moreArgs,
  ],
});
