import type { ReactNode } from 'react';
import { Boundary } from '../ui/index.ts';
import type { Panel, Slot } from './feature-types.ts';

export function Slots({ slots }: { slots: Slot[] }): ReactNode {
  return slots.map(({ id, component: Content }) => (
    <Boundary key={id}>
      <Content />
    </Boundary>
  ));
}

export function tabOf({
  id,
  title,
  icon,
  badge: Count,
}: Panel): Pick<Panel, 'id' | 'title' | 'icon'> & { badge: ReactNode } {
  return {
    id,
    title,
    icon,
    badge: Count && (
      <Boundary>
        <Count />
      </Boundary>
    ),
  };
}
