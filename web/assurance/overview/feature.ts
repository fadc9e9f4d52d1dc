import { lazy } from 'react';
import { openDock, useUi, type Feature } from '../../app/index.ts';
import { OPEN_ITEMS_PANEL } from '../../app/item-filter.ts';
import { OVERVIEW_VIEW } from './view.ts';

let hasFoldedDock = false;

// The Overview lists what is open itself, so the dock's list steps aside for the visit.
useUi.subscribe(({ view, dockTab }, before) => {
  if (dockTab !== null) hasFoldedDock = false;
  if (view === before.view) return;
  if (hasFoldedDock) openDock(OPEN_ITEMS_PANEL);
  else if (view === OVERVIEW_VIEW.id && dockTab === OPEN_ITEMS_PANEL) {
    openDock(null);
    hasFoldedDock = true;
  }
});

export const overviewFeature: Feature = {
  views: [{ ...OVERVIEW_VIEW, component: lazy(() => import('./overview-view.tsx')) }],
};
