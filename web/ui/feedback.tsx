import { CircleAlert, CircleCheck, GitPullRequestDraft, Info, TriangleAlert, type LucideIcon } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from './button.tsx';

export type Tone = 'neutral' | 'accent' | 'success' | 'warning' | 'danger' | 'draft';

export const TONE_ICONS: Record<Tone, LucideIcon> = {
  neutral: Info,
  accent: Info,
  success: CircleCheck,
  warning: TriangleAlert,
  danger: CircleAlert,
  draft: GitPullRequestDraft,
};

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

interface BadgeProps {
  tone?: Tone;
  icon?: LucideIcon;
  title?: string;
  children: ReactNode;
}

export function Badge({ tone = 'neutral', icon: Icon, title, children }: BadgeProps): ReactNode {
  return (
    <span className={`badge ${tone}`} title={title}>
      {Icon && <Icon size={12} />}
      {children}
    </span>
  );
}

interface NoticeProps {
  tone?: Tone;
  action?: ReactNode;
  children: ReactNode;
}

export function Notice({ tone = 'neutral', action, children }: NoticeProps): ReactNode {
  const Icon = TONE_ICONS[tone];
  return (
    <div className={`notice ${tone}`}>
      <Icon size={15} />
      <div className="grow">{children}</div>
      {action}
    </div>
  );
}

/** Shows nothing while there is no error, so it can always sit beside its control. */
export function ErrorText({ error, id }: { error: unknown; id?: string }): ReactNode {
  if (!error) return null;
  return (
    <p className="error-text" role="alert" id={id}>
      <CircleAlert size={14} />
      <span>{messageOf(error)}</span>
    </p>
  );
}

interface EmptyStateProps {
  icon?: LucideIcon;
  title: string;
  children?: ReactNode;
  action?: ReactNode;
}

export function EmptyState({ icon: Icon, title, children, action }: EmptyStateProps): ReactNode {
  return (
    <div className="empty-state">
      {Icon && <Icon size={22} />}
      <strong>{title}</strong>
      {children && <div>{children}</div>}
      {action && <div className="row wrap">{action}</div>}
    </div>
  );
}

interface ProgressProps {
  label: string;
  /** Leave out when the amount of work is unknown. */
  value?: number;
  max?: number;
  onCancel?: () => void;
}

export function Progress({ label, value, max = 1, onCancel }: ProgressProps): ReactNode {
  return (
    <div className="progress row">
      <label className="stack tight grow">
        <span className="muted small">{label}</span>
        <progress value={value} max={max} />
      </label>
      {onCancel && (
        <Button size="small" onClick={onCancel}>
          Cancel
        </Button>
      )}
    </div>
  );
}
