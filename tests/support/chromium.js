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

/** Headless, with extensions, and unable to reach anything but this machine. */
export const launchOptions = (...moreArgs) => ({
  executablePath: findChromium(),
  channel: 'chromium',
  args: [
    '--disable-gpu',
    '--disable-quic',
    '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1',
    ...moreArgs,
  ],
});
