import { useRef, type ReactNode } from 'react';
import { usePreferences } from './store.ts';

const PANES = {
  outlineWidth: { label: 'Resize the outline', axis: 'clientX', sign: 1, min: 180, max: 560 },
  inspectorWidth: { label: 'Resize the inspector', axis: 'clientX', sign: -1, min: 260, max: 720 },
  dockHeight: { label: 'Resize the dock', axis: 'clientY', sign: -1, min: 120, max: 720 },
} as const;
const KEY_STEPS: Record<string, number> = { ArrowLeft: -16, ArrowUp: -16, ArrowRight: 16, ArrowDown: 16 };

/** The line between two panes, moved by dragging or with the arrow keys. */
export function Splitter({ pane }: { pane: keyof typeof PANES }): ReactNode {
  const { label, axis, sign, min, max } = PANES[pane];
  const size = usePreferences((preferences) => preferences[pane]);
  const start = useRef({ size, position: 0 });
  const resize = (to: number): void =>
    void usePreferences.setState({ [pane]: Math.round(Math.min(max, Math.max(min, to))) });
  return (
    <div
      role="separator"
      className="splitter"
      tabIndex={0}
      aria-label={label}
      aria-orientation={axis === 'clientX' ? 'vertical' : 'horizontal'}
      aria-valuenow={size}
      aria-valuemin={min}
      aria-valuemax={max}
      onPointerDown={(event) => {
        event.preventDefault();
        event.currentTarget.setPointerCapture(event.pointerId);
        start.current = { size, position: event[axis] };
      }}
      onPointerMove={(event) => {
        if (event.currentTarget.hasPointerCapture(event.pointerId))
          resize(start.current.size + sign * (event[axis] - start.current.position));
      }}
      onKeyDown={({ key }) => resize(size + sign * (KEY_STEPS[key] ?? 0))}
    />
  );
}
