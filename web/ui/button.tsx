import { LoaderCircle, type LucideIcon } from 'lucide-react';
import type { ComponentProps, ReactNode } from 'react';

export interface ButtonProps extends ComponentProps<'button'> {
  variant?: 'secondary' | 'primary' | 'ghost' | 'danger';
  size?: 'normal' | 'small';
  icon?: LucideIcon;
  /** Shows a spinner and ignores presses, but keeps the keyboard focus, which `disabled` would drop. */
  pending?: boolean;
}

export function Button(props: ButtonProps): ReactNode {
  const { variant = 'secondary', size, icon: Icon, pending, className = '', children, onClick, ...rest } = props;
  const iconSize = size === 'small' ? 14 : 15;
  return (
    <button
      type="button"
      className={`button ${variant} ${size === 'small' ? 'small' : ''} ${className}`}
      aria-busy={pending || undefined}
      onClick={pending ? (event) => event.preventDefault() : onClick}
      {...rest}
    >
      {pending ? <LoaderCircle size={iconSize} className="spin" /> : Icon && <Icon size={iconSize} />}
      {children}
    </button>
  );
}

export interface IconButtonProps extends Omit<ButtonProps, 'children'> {
  icon: LucideIcon;
  label: string;
}

export function IconButton({ label, className = '', ...rest }: IconButtonProps): ReactNode {
  return <Button variant="ghost" aria-label={label} title={label} className={`icon-only ${className}`} {...rest} />;
}
