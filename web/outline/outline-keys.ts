import type { OutlineRow } from '../../shared/outline/reader.ts';
import { reveal, useUi } from '../app/index.ts';
import type { OutlineModel } from './use-outline.ts';

const PAGE = 15;

export function goTo(row: OutlineRow | undefined): void {
  if (row) reveal(row.id, row.parent);
}

export function editInOutline(row: OutlineRow): void {
  if (useUi.getState().canEdit && row.kind !== 'module' && !row.away) useUi.setState({ outlineEdit: row.id });
}

type KeyAction = (row: OutlineRow, outline: OutlineModel) => unknown;

const moveBy =
  (rows: number): KeyAction =>
  async ({ index }, { rowAt, total = 0 }) =>
    goTo(await rowAt(Math.max(0, Math.min(index + rows, total - 1))));

/** The keys of the ARIA tree pattern, and those that edit. */
export const OUTLINE_KEYS: Partial<Record<string, KeyAction>> = {
  ArrowDown: moveBy(1),
  ArrowUp: moveBy(-1),
  PageDown: moveBy(PAGE),
  PageUp: moveBy(-PAGE),
  Home: moveBy(-Infinity),
  End: moveBy(Infinity),
  ArrowRight: (row, outline) =>
    row.open ? moveBy(1)(row, outline) : row.open === false && outline.setOpen(row.id, true),
  ArrowLeft: (row, outline) => (row.open ? outline.setOpen(row.id, false) : row.parent !== null && reveal(row.parent)),
  ' ': (row, outline) => row.open !== undefined && outline.setOpen(row.id, !row.open),
  Enter: editInOutline,
  F2: editInOutline,
};
