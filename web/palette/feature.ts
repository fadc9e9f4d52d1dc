import { Command } from 'lucide-react';
import { createElement } from 'react';
import { CommandButton, openDialog, type Feature } from '../app/index.ts';
import { Palette } from './palette.tsx';

// The palette is not loaded lazily: the keys typed straight after its shortcut must land in its box.
export const paletteFeature: Feature = {
  commands: [
    {
      id: 'palette.open',
      title: 'All commands',
      icon: Command,
      shortcut: 'Mod+K',
      scope: 'everywhere',
      menu: 'main',
      order: 401,
      run: () => openDialog('palette'),
    },
  ],
  dialogs: [{ id: 'palette', component: Palette }],
  toolbarItems: [
    { id: 'palette', order: 81, component: () => createElement(CommandButton, { command: 'palette.open' }) },
  ],
};
