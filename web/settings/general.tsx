import type { ReactNode } from 'react';
import { usePreferences } from '../app/index.ts';
import { Select, TextField } from '../ui/index.ts';
import { setTheme, useTheme } from '../ui/theme.ts';

const THEMES = [
  { value: 'system', label: 'Same as the system' },
  { value: 'light', label: 'Light' },
  { value: 'dark', label: 'Dark' },
] as const;

export default function General(): ReactNode {
  const personName = usePreferences((preferences) => preferences.personName);
  const { theme } = useTheme();
  return (
    <div className="stack settings-general">
      <TextField
        label="Your name"
        hint="Shown on your comments and in the history."
        maxLength={100}
        value={personName}
        onChange={(name) => usePreferences.setState({ personName: name })}
      />
      <Select label="Theme" value={theme} options={THEMES} onChange={setTheme} />
    </div>
  );
}
