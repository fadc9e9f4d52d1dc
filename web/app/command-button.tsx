import type { ReactNode } from 'react';
import { Button, IconButton, type ButtonProps } from '../ui/button.tsx';
import { findCommand, isEnabled, runCommand, shortcutLabel } from './commands.ts';
import { useUi } from './store.ts';

/** A button for a command: its icon alone, or with `children` as its words. */
export function CommandButton({ command: id, children, ...rest }: ButtonProps & { command: string }): ReactNode {
  const command = findCommand(id);
  const enabled = useUi((ui) => command !== undefined && isEnabled(command, ui));
  if (!command) return null;
  const shortcut = shortcutLabel(command);
  const button = {
    title: shortcut ? `${command.title} (${shortcut})` : command.title,
    disabled: !enabled,
    onClick: () => void runCommand(id),
    ...rest,
  };
  if (command.icon && !children) return <IconButton icon={command.icon} label={command.title} {...button} />;
  return (
    <Button icon={command.icon} {...button}>
      {children ?? command.title}
    </Button>
  );
}
