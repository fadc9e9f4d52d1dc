import { isEnabled } from '../app/commands.ts';
import { openDock, openSettings, openView, type Command, type UiState } from '../app/index.ts';
import { contributions } from '../app/registry.ts';

/** Every enabled command, and a way to each view, dock panel and settings section. */
export function paletteCommands(ui: UiState): Command[] {
  const places: Command[] = [
    ...contributions('views').map(({ id, title, icon }) => ({
      id: `view:${id}`,
      title: `Go to ${title}`,
      icon,
      run: () => openView(id),
    })),
    ...contributions('dockPanels').map(({ id, title, icon }) => ({
      id: `dock:${id}`,
      title: `Show ${title}`,
      icon,
      run: () => openDock(id),
    })),
  ];
  const all = [
    ...contributions('commands').filter((command) => command.id !== 'palette.open' && isEnabled(command, ui)),
    ...(ui.hasCase ? places : []),
    ...contributions('settingsSections').map(({ id, title, icon }) => ({
      id: `settings:${id}`,
      title: `Settings: ${title}`,
      icon,
      run: () => openSettings(id),
    })),
  ];
  return all.filter(
    (command, index) => all.findIndex(({ title }) => title.toLowerCase() === command.title.toLowerCase()) === index,
  );
}

/** The commands whose title has every word of the query: the whole title first, then its start, then anywhere. */
export function matching(commands: Command[], query: string): Command[] {
  const phrase = query.trim().toLowerCase();
  // Before anything is typed: what acts on the selection comes first, and the main menu's commands last.
  const nearness = ({ menu }: Command): number => ['element', undefined, 'main'].indexOf(menu);
  if (!phrase) return commands.toSorted((a, b) => nearness(a) - nearness(b));
  const rank = (title: string): number =>
    [title === phrase, title.startsWith(phrase), title.includes(phrase), true].indexOf(true);
  return commands
    .filter(({ title }) => phrase.split(/\s+/).every((word) => title.toLowerCase().includes(word)))
    .sort((a, b) => rank(a.title.toLowerCase()) - rank(b.title.toLowerCase()));
}
