import type { LucideIcon } from 'lucide-react';
import type { KeyboardEvent, ReactNode } from 'react';

interface TabsProps<Id extends string> {
  label: string;
  tabs: readonly { id: Id; title: string; icon?: LucideIcon; badge?: ReactNode }[];
  value: Id | null;
  onChange: (id: Id) => void;
  vertical?: boolean;
}

/** The strip of tabs. The caller draws the chosen panel. */
export function Tabs<Id extends string>({ label, tabs, value, onChange, vertical }: TabsProps<Id>): ReactNode {
  const current = Math.max(
    0,
    tabs.findIndex((tab) => tab.id === value),
  );
  const onKeyDown = (event: KeyboardEvent<HTMLElement>): void => {
    const [back, forward] = vertical ? ['ArrowUp', 'ArrowDown'] : ['ArrowLeft', 'ArrowRight'];
    const next = { [forward]: (current + 1) % tabs.length, [back]: current - 1, Home: 0, End: -1 }[event.key];
    const tab = next === undefined ? undefined : tabs.at(next);
    if (!tab) return;
    event.preventDefault();
    event.currentTarget.querySelectorAll('button')[tabs.indexOf(tab)]?.focus();
    onChange(tab.id);
  };
  return (
    <div
      role="tablist"
      className="tabs"
      aria-label={label}
      aria-orientation={vertical ? 'vertical' : undefined}
      onKeyDown={onKeyDown}
    >
      {tabs.map(({ id, title, icon: Icon, badge }, index) => (
        <button
          key={id}
          type="button"
          role="tab"
          className="tab"
          title={Icon && !vertical ? title : undefined}
          aria-selected={id === value}
          tabIndex={index === current ? 0 : -1}
          onClick={() => onChange(id)}
        >
          {Icon && <Icon size={15} />}
          <span className="tab-title">{title}</span>
          {badge}
        </button>
      ))}
    </div>
  );
}
