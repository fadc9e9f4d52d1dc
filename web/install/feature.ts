import { MonitorDown } from 'lucide-react';
import type { Feature } from '../app/index.ts';
import { canInstall, install } from './install-prompt.ts';

export const installFeature: Feature = {
  commands: [
    {
      id: 'install.app',
      title: 'Install as an app',
      icon: MonitorDown,
      menu: 'main',
      order: 930,
      enabled: canInstall,
      run: install,
    },
  ],
};
