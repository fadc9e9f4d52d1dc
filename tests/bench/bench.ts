import { existsSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { serveApp } from '../support/bin.ts';
import { launchBrowser, openCasesWhole, prepareProfile } from '../support/browser.ts';
import { generateCase } from '../support/generate-case.ts';

/** tsx wraps named functions in a helper, which code that is sent to the page would otherwise lack. */
export const NAME_HELPER = 'void (globalThis.__name = (named) => named)';

/** What a section is given: the built app on a server, generated cases and fresh browsers. */
export class Bench {
  root = mkdtempSync(join(tmpdir(), 'cw-bench-'));
  server;
  browserVersion;

  async start() {
    this.server = await serveApp();
  }

  /** The path of a SACM 2.3 file of exactly `size` GSN elements. Leave it unchanged: all sections share it. */
  caseFile(size) {
    const path = join(this.root, `generated-${size}.sacm`);
    if (!existsSync(path)) writeFileSync(path, generateCase(size));
    return path;
  }

  scratchFolder() {
    return mkdtempSync(join(this.root, 'folder-'));
  }

  /** Runs `task` with a blank page in a new browser. Its profile is on disk, so that IndexedDB really writes. */
  async withPage(task, { figures = false } = {}) {
    const profile = this.scratchFolder();
    prepareProfile(profile);
    const context = await launchBrowser(profile, { baseURL: this.server.url, serviceWorkers: 'block', figures: true });
    // Before any script that needs it.
    await context.addInitScript(NAME_HELPER);
    if (!figures) await openCasesWhole(context);
    context.setDefaultTimeout(120_000);
    this.browserVersion = context.browser().version();
    try {
      return await task(context.pages()[0]);
    } finally {
      await context.close();
      rmSync(profile, { recursive: true, force: true, maxRetries: 10 });
    }
  }

  async stop() {
    await this.server?.stop();
    rmSync(this.root, { recursive: true, force: true, maxRetries: 10 });
  }
}
