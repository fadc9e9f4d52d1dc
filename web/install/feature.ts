import { MonitorDown, RefreshCw } from 'lucide-react';
import type { Feature } from '../app/index.ts';
import { canInstall, install } from './install-prompt.ts';
import { UpdateNotice } from './update-notice.tsx';
import { restartInNewVersion, useUpdate } from './update.ts';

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
    {
      id: 'install.update',
      title: 'Update Casewright',
      icon: RefreshCw,
      enabled: () => useUpdate.getState().state !== undefined,
      run: restartInNewVersion,
    },
  ],
  banners: [{ id: 'update', order: 90, component: UpdateNotice }],
};
