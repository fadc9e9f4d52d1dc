import type { ReactNode } from 'react';
import { Badge } from '../ui/index.ts';
import { useCase } from '../worker-link/index.ts';

export default function LapsedBadge(): ReactNode {
  const { data } = useCase('signOffs', 'lapsedCount');
  return data ? <Badge tone="warning">{data.toLocaleString('en')} lapsed</Badge> : null;
}
