import { openChanges } from '../support/changes.ts';
import { openSample } from '../support/opening.ts';
import { listed, openOverview } from '../support/overview.ts';
import { expectSelected, openItemsPanel, showItems } from '../support/workbench.ts';
import { expect, test } from './fixtures.ts';

test('the dock keeps out of the way of the Overview and of the selection', async ({ page }) => {
  await openSample(page);
  await showItems(page);
  await openOverview(page);
  await expect(listed(page)).toHaveCount(7);
  await expect(openItemsPanel(page)).toBeHidden();
  await listed(page).first().getByRole('button').click();
  await expectSelected(page, 'Sn9');
  await expect(openItemsPanel(page)).toBeVisible();

  await page.getByRole('tab', { name: /^Sign-offs/ }).click();
  await expect(page.getByRole('article', { name: 'Review Sn9' })).toBeVisible();
  await expectSelected(page, 'Sn9');

  await openOverview(page);
  const changes = await openChanges(page);
  await expect(changes).toContainText('No proposals');
  expect((await changes.boundingBox()).height).toBeLessThan(100);
});
