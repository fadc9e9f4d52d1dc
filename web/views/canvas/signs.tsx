import { memo } from 'react';
import { OPEN_TONES, type OpenTone } from '../../../shared/model/gsn/reasons.ts';
import type { Box } from '../../../shared/views/diagram/scene.ts';
import { SIGN_COLOURS, SIGN_PATHS, SIGN_SIZE } from '../../ui/sign.tsx';
import type { Frame } from './viewport.ts';

interface SignsProps {
  boxes: readonly Box[];
  frame: Frame;
  /** Of what is open at an element, and in the branch of a folded one. */
  tones: { own: ReadonlyMap<string, OpenTone>; folded: ReadonlyMap<string, OpenTone | undefined> };
}

/** How far in from a box's top left corner its outline runs, as a share of its width and height. */
const ROUND_INSET = 0.146;

/** A proposed change has its badge on that corner, down to here, and the sign goes beneath it. */
const CHANGE_BADGE_BOTTOM = 7;

/** Where signs would pile up, the gravest stands for all. So their number is bounded by the size of the screen. */
function place({ boxes, frame: { rect, zoom }, tones }: SignsProps): { x: number; y: number; tone: OpenTone }[] {
  const cells = new Map<number, { x: number; y: number; tone: OpenTone }>();
  for (const { node, figure, x: left, y: top } of boxes) {
    const tone = (node.fold === 'folded' ? tones.folded.get(node.id) : undefined) ?? tones.own.get(node.id);
    if (!tone || node.place === 'reference') continue;
    const inset = figure.outline === 'circle' || figure.outline === 'oval' ? ROUND_INSET : 0;
    const x = Math.round((left + figure.width * inset - rect.x) * zoom);
    const drop = Math.max(figure.body * inset, node.change ? CHANGE_BADGE_BOTTOM + SIGN_SIZE / 2 / zoom : 0);
    const y = Math.round((top + Math.min(drop, figure.body) - rect.y) * zoom);
    const cell = Math.floor(x / SIGN_SIZE) * 65_536 + Math.floor(y / SIGN_SIZE);
    const rival = cells.get(cell);
    if (!rival || OPEN_TONES.indexOf(tone) < OPEN_TONES.indexOf(rival.tone)) cells.set(cell, { x, y, tone });
  }
  return [...cells.values()];
}

/** A sign at each open element, of one size at every zoom. There is one path for each tone, the gravest on top. */
export const Signs = memo(function Signs(props: SignsProps) {
  const signs = place(props);
  return OPEN_TONES.toReversed().map((tone) => {
    const outlines = signs.filter((sign) => sign.tone === tone).map(({ x, y }) => `M${x} ${y}${SIGN_PATHS[tone]}`);
    return (
      outlines.length > 0 && (
        <path key={tone} className="canvas-signs" data-tone={tone} d={outlines.join('')} fill={SIGN_COLOURS[tone]} />
      )
    );
  });
});
