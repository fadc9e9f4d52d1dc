import { Check, ChevronDown, ChevronRight, Lightbulb, MessageSquare } from 'lucide-react';
import { useEffect, useRef, type ReactNode } from 'react';
import type { EntryKind } from '../../../shared/assurance/open-items/entries.ts';
import type { ListRow } from '../../../shared/assurance/open-items/list-reader.ts';
import { isOpenReason, REASONS, type ReasonSpec } from '../../../shared/model/gsn/reasons.ts';
import { Badge } from '../../ui/index.ts';
import { Sign } from '../../ui/sign.tsx';
import { ThreadCard } from '../comments/thread.tsx';
import { FixButton, GuidelineOf } from '../problems/finding-parts.tsx';
import { FindingBadges, groupOf } from '../review/finding-parts.tsx';
import { OriginCard } from '../suspect/origin-card.tsx';
import { Assigned } from '../open-items/assigned.tsx';
import { useList } from '../../app/item-filter.ts';
import { goToRow } from './navigation.ts';

export const KINDS: Record<EntryKind, Pick<ReasonSpec, 'words' | 'plural'>> = {
  ...REASONS,
  advice: { words: 'advice' },
  comment: { words: 'comment', plural: 'comments' },
};

function RowSign({ row: { shelf, kind } }: { row: ListRow }): ReactNode {
  if (shelf === 'open' && isOpenReason(kind)) return <Sign tone={REASONS[kind].tone} />;
  const Icon = shelf === 'closed' ? Check : shelf === 'comments' ? MessageSquare : Lightbulb;
  return <Icon size={12} className="muted" />;
}

interface RowProps {
  row: ListRow;
  position: number;
  isCurrent: boolean;
  /** The draft's groups, by the findings that they repair. */
  proposed: Record<string, string>;
}

export function Row({ row, position, isCurrent, proposed }: RowProps): ReactNode {
  const { kind, shelf, label, why, count, check, finding, thread, origin, owner, due, overdue } = row;
  const item = useRef<HTMLLIElement>(null);
  useEffect(() => {
    if (isCurrent) item.current?.scrollIntoView({ block: 'nearest' });
  }, [isCurrent]);
  const unfolds = (thread ?? origin) !== undefined;
  const Chevron = isCurrent ? ChevronDown : ChevronRight;
  const go = (): void => (unfolds && isCurrent ? useList.setState({ current: undefined }) : goToRow(row, position));
  return (
    <li ref={item} className="item" aria-current={isCurrent}>
      <div className="item-line">
        <button
          type="button"
          className="list-row item-main"
          aria-expanded={unfolds ? isCurrent : undefined}
          onClick={go}
        >
          <RowSign row={row} />
          <span className="element-label truncate">{label}</span>
          <span className="item-why user-text">
            {kind !== 'advice' && kind !== 'comment' && (
              <span className="item-kind">
                {count !== undefined && `${count.toLocaleString('en')} × `}
                {KINDS[kind].words}{' '}
              </span>
            )}
            <span className="item-words">{finding?.message ?? why}</span>
          </span>
          {unfolds && <Chevron size={14} className="muted" />}
        </button>
        <div className="item-aside">
          {shelf === 'advice' && kind !== 'advice' && (
            <Badge title="It is in a counter-argument, or outside the variant on show">Not counted</Badge>
          )}
          <Assigned {...{ owner, due, overdue }} />
          {finding && <FindingBadges finding={finding} isProposed={groupOf(finding, proposed) !== undefined} />}
          {check?.fix && <FixButton fix={check.fix} />}
          <GuidelineOf guidelineId={(check ?? finding)?.guidelineId} catalog={finding?.catalog} />
        </div>
      </div>
      {isCurrent && unfolds && (
        <div className="item-detail">
          {thread && <ThreadCard thread={thread} />}
          {origin && <OriginCard id={origin} />}
        </div>
      )}
    </li>
  );
}
