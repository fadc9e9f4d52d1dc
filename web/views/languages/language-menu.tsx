import { Languages } from 'lucide-react';
import type { ReactNode } from 'react';
import { setLanguage, useUi } from '../../app/index.ts';
import { commandItems } from '../../app/commands.ts';
import { Menu, type MenuEntry } from '../../ui/index.ts';
import { useCase } from '../../worker-link/index.ts';
import { languageName } from './language-name.ts';

/** Switches the language of the canvas, the outline and the registers. */
export default function LanguageMenu(): ReactNode {
  const language = useUi((ui) => ui.language);
  const { data } = useCase('languages', 'list');
  if (!data) return null;
  const others = [...new Set([...data.others, ...(language === null ? [] : [language])])];
  const entries = (): MenuEntry[] => {
    const commands = commandItems(['languages.add', 'languages.translate', 'languages.primary']);
    return [
      { label: `${languageName(data.primary)} (primary)`, checked: language === null, run: () => setLanguage(null) },
      ...others.map((code) => ({
        label: languageName(code),
        checked: language === code,
        run: () => setLanguage(code),
      })),
      ...(commands.length > 0 ? ['separator' as const, ...commands] : []),
    ];
  };
  const shown = language ?? data.primary;
  return (
    <Menu
      variant="ghost"
      label="Language"
      aria-label={`Language: ${languageName(shown)}`}
      title="Language"
      icon={Languages}
      items={entries}
    >
      {shown.toUpperCase()}
    </Menu>
  );
}
