import { expect } from '@playwright/test';

export { change, propose } from './operations.ts';

/** Opens the Changes panel and returns it. */
export async function openChanges(page) {
  await page
    .getByRole('tablist', { name: 'Panels' })
    .getByRole('tab', { name: /^Changes/ })
    .click();
  return page.getByRole('tabpanel', { name: 'Changes' });
}

/** The row of the proposal whose title has these words, or matches this pattern. The panel must be open. */
export const proposal = (page, title) =>
  page.getByRole('list', { name: 'Proposals' }).getByRole('listitem', { name: title });

export async function acceptProposal(page, title) {
  await openChanges(page);
  await proposal(page, title)
    .getByRole('button', { name: /^Accept( with \d+ more)?$/ })
    .click();
  await expect(proposal(page, title)).toHaveCount(0);
}

/** For a draft whose groups are all finished and acceptable. */
export async function acceptAll(page) {
  const panel = await openChanges(page);
  await panel.getByRole('button', { name: 'Accept all' }).click();
  await expect(panel).toContainText('No proposals');
}

/** Asks until the tab has offered its project, and presses "Allow while open". */
export async function grantAccess(page, agent) {
  await expect.poll(async () => (await agent.call('request_project_access')).status).toBe('pending');
  await page.getByRole('button', { name: 'Allow while open' }).click();
  await expect.poll(async () => (await agent.call('request_project_access')).status).toBe('granted');
}

/** Switches agents on and starts one that may use the project which is open in `workstation.page`. */
export async function connectAgent(workstation, options = {}) {
  await workstation.mustRun(['agents', 'on']);
  const agent = await workstation.startAgent(options);
  await grantAccess(workstation.page, agent);
  return agent;
}
