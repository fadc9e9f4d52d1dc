import type { ReactNode } from 'react';
import { openSettings, useUi } from '../app/index.ts';
import { contributions } from '../app/registry.ts';
import { Slots, tabOf } from '../app/slots.tsx';
import { Dialog, Tabs } from '../ui/index.ts';
import './settings.css';

export default function SettingsDialog({ onClose }: { onClose: () => void }): ReactNode {
  const sections = contributions('settingsSections');
  const wanted = useUi((ui) => ui.settingsSection);
  const open = sections.find(({ id }) => id === wanted) ?? sections[0];
  if (!open) return null;
  return (
    <Dialog title="Settings" size="large" onClose={onClose}>
      <div className="settings">
        <Tabs vertical label="Sections" tabs={sections.map(tabOf)} value={open.id} onChange={openSettings} />
        <div className="settings-panel stack" role="tabpanel" tabIndex={0} aria-label={open.title}>
          <Slots slots={[open]} />
        </div>
      </div>
    </Dialog>
  );
}
