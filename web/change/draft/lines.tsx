import { CornerDownRight, Minus, Pencil, Plus } from 'lucide-react';
import type { ReactNode } from 'react';
import type { ChangeLine, FieldChange } from '../../../shared/views/diff/lines.ts';
import { reveal } from '../../app/index.ts';
import { showTerm } from '../../app/glossary-filter.ts';
import { WordDiff } from '../../ui/word-diff.tsx';
import './changes.css';

const MARKS = {
  added: { icon: Plus, word: 'Adds' },
  changed: { icon: Pencil, word: 'Changes' },
  removed: { icon: Minus, word: 'Removes' },
  moved: { icon: CornerDownRight, word: 'Moves' },
};

export function goTo(place: ChangeLine['place']): void {
  if (place && 'node' in place) reveal(place.node);
  else if (place) showTerm(place.term);
}

function Field({ field, isWhole }: { field: FieldChange; isWhole: boolean }): ReactNode {
  const { title, before, after } = field;
  return (
    <div>
      {title !== 'Statement' && <span className="muted">{title}: </span>}
      {isWhole ? <span className="user-text">{before || after}</span> : <WordDiff before={before} after={after} />}
    </div>
  );
}

interface LinesProps {
  lines: readonly ChangeLine[];
  /** Names lead to their element. */
  linked?: boolean;
  action?: (line: ChangeLine) => ReactNode;
}

export function Lines({ lines, linked, action }: LinesProps): ReactNode {
  return (
    <ul className="plain-list change-lines">
      {lines.map((line, index) => {
        const { change, kind, name, place, fields, part } = line;
        const { icon: Icon, word } = MARKS[kind === 'Move' ? 'moved' : change];
        const title = (
          <>
            <span className="muted">{kind}</span> {name}
          </>
        );
        return (
          <li key={index} className={`change-line ${change} ${part}`}>
            <Icon size={13} role="img" aria-label={word} aria-hidden={false} />
            {linked && place ? (
              <button type="button" className="change-name" onClick={() => goTo(place)}>
                {title}
              </button>
            ) : (
              <span className="change-name">{title}</span>
            )}
            {fields.length > 0 && (
              <div className="change-fields">
                {fields.map((field, position) => (
                  <Field key={position} field={field} isWhole={change !== 'changed'} />
                ))}
              </div>
            )}
            {action?.(line)}
          </li>
        );
      })}
    </ul>
  );
}
