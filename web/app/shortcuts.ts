export type KeyPress = Pick<KeyboardEvent, 'key' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'>;

const IS_MAC = typeof navigator !== 'undefined' && /Mac|iPad/.test(navigator.userAgent);
const KEY_NAMES: Record<string, string> = {
  ArrowUp: '↑',
  ArrowDown: '↓',
  ArrowLeft: '←',
  ArrowRight: '→',
  Delete: 'Del',
  Escape: 'Esc',
  ...(IS_MAC ? { Mod: '⌘', Alt: '⌥', Shift: '⇧' } : { Mod: 'Ctrl' }),
};

const keysOf = (shortcut: string): string[] => shortcut.split(/\+(?!$)/);

export const formatShortcut = (shortcut: string): string =>
  keysOf(shortcut)
    .map((key) => KEY_NAMES[key] ?? key)
    .join(IS_MAC ? '' : '+');

export function matchesShortcut(shortcut: string, press: KeyPress): boolean {
  const keys = keysOf(shortcut);
  const key = keys.at(-1) ?? '';
  if (key.toLowerCase() !== (press.key === ' ' ? 'space' : press.key.toLowerCase())) return false;
  // Layouts differ in whether a sign such as "/" or "[" takes Shift, Option or AltGr (Control with Alt).
  const isSign = /^[^a-z]$/i.test(key);
  if (isSign && keys.length === 1) return !press.metaKey && (!press.ctrlKey || press.altKey);
  return (
    keys.includes('Mod') === (press.ctrlKey || press.metaKey) &&
    keys.includes('Alt') === press.altKey &&
    (isSign || keys.includes('Shift') === press.shiftKey)
  );
}
