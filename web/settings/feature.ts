import { Keyboard, Settings, SlidersHorizontal, SunMoon } from 'lucide-react';
import { lazy } from 'react';
import { openSettings, type Feature } from '../app/index.ts';
import { switchTheme } from '../ui/theme.ts';

export const settingsFeature: Feature = {
  commands: [
    {
      id: 'settings.open',
      title: 'Settings',
      icon: Settings,
      shortcut: 'Mod+,',
      menu: 'main',
      order: 900,
      run: () => openSettings(),
    },
    {
      id: 'settings.shortcuts',
      title: 'Keyboard shortcuts',
      icon: Keyboard,
      shortcut: '?',
      menu: 'main',
      order: 910,
      run: () => openSettings('shortcuts'),
    },
    {
      id: 'settings.switchTheme',
      title: 'Switch between light and dark',
      icon: SunMoon,
      menu: 'main',
      order: 920,
      run: switchTheme,
    },
  ],
  dialogs: [{ id: 'settings', component: lazy(() => import('./settings-dialog.tsx')) }],
  settingsSections: [
    {
      id: 'general',
      order: 0,
      title: 'General',
      icon: SlidersHorizontal,
      component: lazy(() => import('./general.tsx')),
    },
    {
      id: 'shortcuts',
      order: 900,
      title: 'Keyboard',
      icon: Keyboard,
      component: lazy(() => import('./shortcut-list.tsx')),
    },
  ],
};
