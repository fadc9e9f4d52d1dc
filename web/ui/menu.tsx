import { Check, type LucideIcon } from 'lucide-react';
import { useLayoutEffect, useRef, type KeyboardEvent, type ReactNode } from 'react';
import { Button, IconButton, type ButtonProps } from './button.tsx';
import { showDialog } from './prompts.tsx';

export interface MenuItem {
  label: string;
  icon?: LucideIcon;
  shortcut?: string;
  disabled?: boolean;
  danger?: boolean;
  checked?: boolean;
  run: () => unknown;
}

export type MenuEntry = MenuItem | 'separator';
interface Point {
  x: number;
  y: number;
}

/** Opens a menu at a point of the window, as for a right click. */
export async function showMenu(label: string, items: MenuEntry[], at: Point): Promise<void> {
  const chosen = await showDialog<MenuItem>((close) => <Popup label={label} items={items} at={at} close={close} />);
  chosen?.run();
}

interface MenuProps extends Omit<ButtonProps, 'onClick'> {
  label: string;
  items: MenuEntry[] | (() => MenuEntry[]);
}

/** A button that opens a menu. With an icon and no children it is an icon button. */
export function Menu({ label, items, children, icon, ...rest }: MenuProps): ReactNode {
  const button: ButtonProps = {
    ...rest,
    'aria-haspopup': 'menu',
    onClick: ({ currentTarget }) => {
      const { left, bottom } = currentTarget.getBoundingClientRect();
      void showMenu(label, typeof items === 'function' ? items() : items, { x: left, y: bottom + 4 });
    },
  };
  if (icon && !children) return <IconButton {...button} icon={icon} label={label} />;
  return (
    <Button {...button} icon={icon}>
      {children ?? label}
    </Button>
  );
}

const MARGIN = 8;

function Popup({
  label,
  items,
  at,
  close,
}: {
  label: string;
  items: MenuEntry[];
  at: Point;
  close: (chosen?: MenuItem) => void;
}): ReactNode {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const popup = ref.current;
    if (!popup) return;
    popup.showModal();
    popup.style.left = `${Math.max(MARGIN, Math.min(at.x, innerWidth - popup.offsetWidth - MARGIN))}px`;
    popup.style.top = `${Math.max(MARGIN, Math.min(at.y, innerHeight - popup.offsetHeight - MARGIN))}px`;
    return () => popup.close();
  }, [at]);
  return (
    <dialog
      ref={ref}
      className="menu"
      aria-label={label}
      onCancel={() => close()}
      onClick={(event) => event.target === event.currentTarget && close()}
      onContextMenu={(event) => event.preventDefault()}
    >
      <div
        role="menu"
        aria-label={label}
        onKeyDown={(event) => (event.key === 'Tab' ? (event.preventDefault(), close()) : moveFocus(event))}
      >
        {items.map((item, index) =>
          item === 'separator' ? <hr key={index} /> : <Item key={index} item={item} onChoose={() => close(item)} />,
        )}
      </div>
    </dialog>
  );
}

function Item({ item, onChoose }: { item: MenuItem; onChoose: () => void }): ReactNode {
  const Icon = item.checked ? Check : item.icon;
  return (
    <button
      type="button"
      role={item.checked === undefined ? 'menuitem' : 'menuitemcheckbox'}
      aria-checked={item.checked}
      className={`list-row ${item.danger ? 'danger' : ''}`}
      disabled={item.disabled}
      onClick={onChoose}
      onPointerMove={(event) => event.currentTarget.focus()}
    >
      {Icon ? <Icon size={15} /> : <span className="menu-gap" />}
      <span className="grow truncate">{item.label}</span>
      {item.shortcut && <kbd aria-hidden>{item.shortcut}</kbd>}
    </button>
  );
}

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const buttons = [...event.currentTarget.querySelectorAll<HTMLElement>('button:enabled')];
  const current = buttons.indexOf(event.target as HTMLElement);
  const next = { ArrowDown: (current + 1) % buttons.length, ArrowUp: current - 1, Home: 0, End: -1 }[event.key];
  if (next === undefined) return;
  event.preventDefault();
  buttons.at(next)?.focus();
}
