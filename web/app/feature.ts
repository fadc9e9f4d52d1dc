import { PanelBottom, PanelLeft, PanelRight } from 'lucide-react';
import type { Feature } from './feature-types.ts';
import { contributions } from './registry.ts';
import { openDock, usePreferences, type UiState } from './store.ts';

const enabled = (ui: UiState): boolean => ui.hasCase;
const toggle = (pane: 'outlineOpen' | 'inspectorOpen'): unknown =>
  usePreferences.setState((preferences) => ({ [pane]: !preferences[pane] }));

export const appFeature: Feature = {
  commands: [
    {
      id: 'app.toggleOutline',
      title: 'Show or hide the outline',
      icon: PanelLeft,
      shortcut: 'Mod+B',
      enabled,
      run: () => toggle('outlineOpen'),
    },
    {
      id: 'app.toggleInspector',
      title: 'Show or hide the inspector',
      icon: PanelRight,
      shortcut: 'Mod+I',
      enabled,
      run: () => toggle('inspectorOpen'),
    },
    {
      id: 'app.toggleDock',
      title: 'Show or hide the dock',
      icon: PanelBottom,
      shortcut: 'Mod+J',
      enabled,
      run: (ui) => openDock(ui.dockTab ? null : (contributions('dockPanels')[0]?.id ?? null)),
    },
  ],
};
