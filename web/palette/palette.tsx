import { ChevronRight } from 'lucide-react';
import { useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { shortcutLabel } from '../app/commands.ts';
import { reportFailure, useUi, type Command } from '../app/index.ts';
import { Picker } from '../ui/picker.tsx';
import { matching, paletteCommands } from './palette-commands.ts';

export function Palette({ onClose }: { onClose: () => void }): ReactNode {
  const [query, setQuery] = useState('');
  const ui = useUi();
  const run = (command: Command): void => {
    flushSync(onClose);
    void reportFailure(() => command.run(useUi.getState()));
  };
  const choices = matching(paletteCommands(ui), query).map((command) => ({
    key: command.id,
    content: <CommandRow command={command} />,
    choose: () => run(command),
  }));
  const note = choices.length === 0 && 'No command matches. Some need a case to be open, or an element to be selected.';
  return (
    <Picker
      title="Commands"
      placeholder="What do you want to do?"
      query={query}
      onQuery={setQuery}
      choices={choices}
      note={note}
      onClose={onClose}
    />
  );
}

function CommandRow({ command }: { command: Command }): ReactNode {
  const Icon = command.icon ?? ChevronRight;
  const shortcut = shortcutLabel(command);
  return (
    <>
      <Icon size={15} />
      <span className="grow truncate">{command.title}</span>
      {shortcut && <kbd>{shortcut}</kbd>}
    </>
  );
}
