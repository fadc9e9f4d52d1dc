import { Check, ChevronRight, type LucideIcon } from 'lucide-react';
import { useLayoutEffect, useRef, useState, type KeyboardEvent, type ReactNode } from 'react';

export interface MenuItem {
  label: string;
  icon?: LucideIcon;
  shortcut?: string;
  disabled?: boolean;
  danger?: boolean;
  checked?: boolean;
  run: () => unknown;
}

interface Submenu extends Pick<MenuItem, 'label' | 'icon'> {
  items: MenuItem[];
}

export type MenuEntry = MenuItem | Submenu | 'separator';

export interface Point {
  x: number;
  y: number;
}

const MARGIN = 8;
/** A pointer on its way into a submenu crosses other rows, which must not close it. */
const CROSSING_MS = 180;

function place(popup: HTMLElement, { x, y }: Point): void {
  popup.style.left = `${Math.max(MARGIN, Math.min(x, innerWidth - popup.offsetWidth - MARGIN))}px`;
  popup.style.top = `${Math.max(MARGIN, Math.min(y, innerHeight - popup.offsetHeight - MARGIN))}px`;
}

interface ListProps {
  label: string;
  items: MenuEntry[];
  close: (chosen?: MenuItem) => void;
}

export function Popup({ at, ...list }: ListProps & { at: Point }): ReactNode {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const popup = ref.current;
    if (!popup) return;
    popup.showModal();
    place(popup, at);
    return () => popup.close();
  }, [at]);
  return (
    <dialog
      ref={ref}
      className="menu"
      aria-label={list.label}
      onCancel={() => list.close()}
      onClick={(event) => event.target === event.currentTarget && list.close()}
      onContextMenu={(event) => event.preventDefault()}
    >
      <List {...list} />
    </dialog>
  );
}

interface Opened {
  submenu: Submenu;
  row: HTMLElement;
  takesFocus: boolean;
}

function List({ label, items, close }: ListProps): ReactNode {
  const [opened, setOpened] = useState<Opened>();
  const crossing = useRef<number>(undefined);
  const open = (next?: Opened): void => {
    clearTimeout(crossing.current);
    setOpened(next);
  };
  const point = (row: HTMLElement, submenu?: Submenu): void => {
    row.focus();
    clearTimeout(crossing.current);
    if (submenu === opened?.submenu) return;
    crossing.current = window.setTimeout(
      open,
      opened ? CROSSING_MS : 0,
      submenu && { submenu, row, takesFocus: false },
    );
  };
  const onKeyDown = (event: KeyboardEvent<HTMLElement>): void => {
    if (event.key === 'Tab') {
      event.preventDefault();
      close();
    } else if (moveFocus(event)) open();
  };
  const entry = (item: MenuEntry, index: number): ReactNode => {
    if (item === 'separator') return <hr key={index} />;
    if ('run' in item) return <Item key={index} item={item} onPoint={point} onChoose={() => close(item)} />;
    const enter = (row: HTMLElement): void => open({ submenu: item, row, takesFocus: true });
    return (
      <button
        key={index}
        type="button"
        role="menuitem"
        className="list-row"
        aria-haspopup="menu"
        aria-expanded={item === opened?.submenu}
        onClick={({ currentTarget }) => enter(currentTarget)}
        onKeyDown={({ key, currentTarget }) => key === 'ArrowRight' && enter(currentTarget)}
        onPointerMove={({ currentTarget }) => point(currentTarget, item)}
      >
        <Label icon={item.icon} text={item.label} />
        <ChevronRight size={14} />
      </button>
    );
  };
  return (
    <>
      <div role="menu" aria-label={label} onKeyDown={onKeyDown}>
        {items.map(entry)}
      </div>
      {opened && (
        <Beside opened={opened} onEnter={() => clearTimeout(crossing.current)} onLeave={() => open()}>
          <List key={opened.submenu.label} {...opened.submenu} close={close} />
        </Beside>
      )}
    </>
  );
}

interface BesideProps {
  opened: Opened;
  onEnter: () => void;
  onLeave: () => void;
  children: ReactNode;
}

/** A submenu's frame: right of its row, or left of it where there is no room. */
function Beside({ opened, onEnter, onLeave, children }: BesideProps): ReactNode {
  const ref = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const popup = ref.current;
    if (!popup) return;
    const { left, right, top } = opened.row.getBoundingClientRect();
    const fits = right + popup.offsetWidth + MARGIN <= innerWidth;
    place(popup, { x: fits ? right : left - popup.offsetWidth, y: top - 5 });
    if (opened.takesFocus) popup.querySelector<HTMLElement>('button:enabled')?.focus();
  }, [opened]);
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key !== 'ArrowLeft' && event.key !== 'Escape') return;
    event.preventDefault();
    opened.row.focus();
    onLeave();
  };
  return (
    <div ref={ref} className="menu" onPointerEnter={onEnter} onKeyDown={onKeyDown}>
      {children}
    </div>
  );
}

function Label({ icon: Icon, text }: { icon?: LucideIcon; text: string }): ReactNode {
  return (
    <>
      {Icon ? <Icon size={15} /> : <span className="menu-gap" />}
      <span className="grow truncate">{text}</span>
    </>
  );
}

interface ItemProps {
  item: MenuItem;
  onPoint: (row: HTMLElement) => void;
  onChoose: () => void;
}

function Item({ item, onPoint, onChoose }: ItemProps): ReactNode {
  return (
    <button
      type="button"
      role={item.checked === undefined ? 'menuitem' : 'menuitemcheckbox'}
      aria-checked={item.checked}
      className={`list-row ${item.danger ? 'danger' : ''}`}
      disabled={item.disabled}
      onClick={onChoose}
      onPointerMove={({ currentTarget }) => onPoint(currentTarget)}
    >
      <Label icon={item.checked ? Check : item.icon} text={item.label} />
      {item.shortcut && <kbd aria-hidden>{item.shortcut}</kbd>}
    </button>
  );
}

/** False if the key is not one that moves. */
function moveFocus(event: KeyboardEvent<HTMLElement>): boolean {
  const buttons = [...event.currentTarget.querySelectorAll<HTMLElement>('button:enabled')];
  const current = buttons.indexOf(event.target as HTMLElement);
  const next = { ArrowDown: (current + 1) % buttons.length, ArrowUp: current - 1, Home: 0, End: -1 }[event.key];
  if (next === undefined) return false;
  event.preventDefault();
  buttons.at(next)?.focus();
  return true;
}
