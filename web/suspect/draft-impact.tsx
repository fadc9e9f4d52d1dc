import { ShieldOff, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Choice } from '../../shared/draft/plan.ts';
import { Badge, plural } from '../ui/index.ts';
import { useWorker } from '../worker-link/index.ts';
import { ElementLinks } from './element-links.tsx';

/** What accepting would make suspect and void: counts for a row or, with `detailed`, the names too. Often nothing. */
export function DraftImpact({ choice, detailed }: { choice: Choice; detailed?: boolean }): ReactNode {
  const { data, isPlaceholderData } = useWorker('suspect', 'impact', choice);
  if (!data || isPlaceholderData || data.total + data.voided.length === 0) return null;
  const { suspects, total, voided } = data;
  const signOffs = voided
    .map(({ label, scope, by }) => `${label}${scope === 'branch' ? ' and its branch' : ''}, by ${by}`)
    .join('; ');
  const makes = total > 0 && (
    <Badge tone="warning" icon={TriangleAlert} title={suspects.map(({ label }) => label).join(', ')}>
      Makes {total.toLocaleString('en')} suspect
    </Badge>
  );
  const voids = voided.length > 0 && (
    <Badge tone="warning" icon={ShieldOff} title={signOffs}>
      Voids {plural(voided.length, 'sign-off')}
    </Badge>
  );
  if (!detailed)
    return (
      <>
        {makes}
        {voids}
      </>
    );
  return (
    <div className="stack tight">
      {makes && (
        <div className="row wrap">
          {makes}
          <ElementLinks elements={suspects} total={total} />
        </div>
      )}
      {voids && (
        <div className="row wrap">
          {voids}
          <span className="small user-text">{signOffs}</span>
        </div>
      )}
    </div>
  );
}
