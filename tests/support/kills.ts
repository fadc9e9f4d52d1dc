import { expect } from '@playwright/test';
import { listInstances } from '../../native-host/host/instances.ts';
import { allowWorkerCalls } from './worker-calls.ts';

/** Ways to kill a part of the product. Each resolves, once the part is dead, to what a person then does about it. */
export const KILLS = {
  async tab(workstation) {
    const { page, context } = workstation;
    const session = await context.newCDPSession(page);
    const crashed = page.waitForEvent('crash');
    session.send('Page.crash').catch(() => {});
    await crashed;
    return async () => {
      workstation.page = await workstation.newTab();
      await page.close();
    };
  },

  async worker({ page }) {
    await page.evaluate(() => window.appWorker.terminate());
    return async () => {
      await expect(page.getByText('Casewright has stopped working in this tab').first()).toBeVisible();
      await Promise.all([page.waitForEvent('load'), page.getByRole('button', { name: 'Reload' }).click()]);
    };
  },

  async host({ home }) {
    const hosts = listInstances(home);
    expect(hosts).not.toEqual([]);
    for (const { pid } of hosts) process.kill(pid, 'SIGKILL');
    return async () => {};
  },

  async browser(workstation) {
    await workstation.killBrowser();
    return () => workstation.restartBrowser({ prepare: allowWorkerCalls });
  },
};
