import { expect, test } from 'vitest';
import { matchesShortcut } from '../../../web/app/shortcuts.ts';

test.each([
  ['Mod+Z', { key: 'z', ctrlKey: true }, true],
  ['Mod+Z', { key: 'z', metaKey: true }, true],
  ['Mod+Z', { key: 'Z', ctrlKey: true, shiftKey: true }, false],
  ['G', { key: 'G' }, true],
  ['C', { key: 'c', ctrlKey: true }, false],
  ['/', { key: '/', shiftKey: true }, true],
  ['[', { key: '[', ctrlKey: true, altKey: true }, true],
  ['[', { key: '[', metaKey: true }, false],
  ['Mod++', { key: '+', ctrlKey: true, shiftKey: true }, true],
  ['Space', { key: ' ' }, true],
])('%s against %j is %s', (shortcut, press, expected) => {
  expect(matchesShortcut(shortcut, { ctrlKey: false, metaKey: false, altKey: false, shiftKey: false, ...press })).toBe(
    expected,
  );
});
