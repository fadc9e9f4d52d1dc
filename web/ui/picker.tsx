import { Search } from 'lucide-react';
import { useEffect, useId, useState, type KeyboardEvent, type ReactNode } from 'react';
import { Dialog } from './dialog.tsx';
import { ErrorText } from './feedback.tsx';
import './picker.css';

export interface Choice {
  key: string;
  content: ReactNode;
  choose: () => unknown;
}

interface PickerProps {
  title: string;
  placeholder: string;
  query: string;
  onQuery: (query: string) => void;
  choices: Choice[];
  /** True while `choices` still answer an earlier query. Enter then waits for the right ones. */
  stale?: boolean;
  note?: ReactNode;
  error?: unknown;
  onClose: () => void;
}

/** A dialog with a search box over a list, driven from the box by the arrow keys and Enter. */
export function Picker({
  title,
  placeholder,
  query,
  onQuery,
  choices,
  stale,
  note,
  error,
  onClose,
}: PickerProps): ReactNode {
  const listId = useId();
  const [wanted, setWanted] = useState(0);
  const [entered, setEntered] = useState(false);
  const active = Math.min(wanted, choices.length - 1);
  const activeId = active < 0 ? undefined : `${listId}-${active}`;

  useEffect(() => {
    if (activeId) document.getElementById(activeId)?.scrollIntoView({ block: 'nearest' });
  }, [activeId]);
  useEffect(() => {
    if (!entered || stale) return;
    setEntered(false);
    queueMicrotask(() => choices[active]?.choose());
  }, [entered, stale, choices, active]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.nativeEvent.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) setWanted((active + step + choices.length) % Math.max(1, choices.length));
    else if (event.key !== 'Enter') return;
    else if (stale) setEntered(true);
    else choices[active]?.choose();
    event.preventDefault();
  };

  return (
    <Dialog title={title} size="medium" className="picker" onClose={onClose}>
      <div className="picker-box">
        <Search size={16} />
        <input
          role="combobox"
          aria-label={title}
          aria-expanded={choices.length > 0}
          aria-controls={listId}
          aria-activedescendant={activeId}
          autoComplete="off"
          spellCheck={false}
          placeholder={placeholder}
          value={query}
          onKeyDown={onKeyDown}
          onChange={(event) => {
            setWanted(0);
            onQuery(event.target.value);
          }}
        />
      </div>
      <div id={listId} role="listbox" aria-label="Results" className="picker-list" hidden={choices.length === 0}>
        {choices.map(({ key, content, choose }, index) => (
          <div
            key={key}
            id={`${listId}-${index}`}
            role="option"
            aria-selected={index === active}
            className="list-row"
            onPointerMove={() => setWanted(index)}
            onClick={choose}
          >
            {content}
          </div>
        ))}
      </div>
      <div className="picker-note muted small" role="status">
        {error ? <ErrorText error={error} /> : note}
      </div>
    </Dialog>
  );
}
