import { X } from 'lucide-react';
import type { ReactNode } from 'react';
import { create } from 'zustand';
import { Button, IconButton } from './button.tsx';
import { TONE_ICONS, type Tone } from './feedback.tsx';

interface ToastOptions {
  tone?: Tone;
  action?: { label: string; run: () => unknown };
  /** Stays until dismissed. */ sticky?: boolean;
}
interface Toast extends ToastOptions {
  message: string;
}

const MOST_SHOWN = 3;
const useToasts = create<{ toasts: Toast[] }>(() => ({ toasts: [] }));

const dismiss = (gone: Toast): void =>
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((shown) => shown !== gone) }));

/** Takes back a message that has served its purpose. */
export const withdrawToast = (message: string): void =>
  useToasts.setState(({ toasts }) => ({ toasts: toasts.filter((shown) => shown.message !== message) }));

/** A passing message, for outcomes that have no control to stand beside. */
export function toast(message: string, options: ToastOptions = {}): void {
  const added = { message, ...options };
  useToasts.setState(({ toasts }) => ({
    toasts: [...toasts.filter((shown) => shown.message !== message), added].filter(
      (shown, index, all) => shown.sticky || index >= all.length - MOST_SHOWN,
    ),
  }));
  if (!options.sticky) setTimeout(() => dismiss(added), options.tone === 'danger' ? 15_000 : 6000);
}

export function Toasts(): ReactNode {
  const toasts = useToasts((state) => state.toasts);
  return (
    <div className="toasts" aria-live="polite">
      {toasts.map((shown) => {
        const { message, tone = 'neutral', action } = shown;
        const Icon = TONE_ICONS[tone];
        return (
          <div key={message} className="toast" data-tone={tone} role={tone === 'danger' ? 'alert' : undefined}>
            <Icon size={15} />
            <span className="user-text">{message}</span>
            {action && (
              <Button
                size="small"
                onClick={() => {
                  dismiss(shown);
                  action.run();
                }}
              >
                {action.label}
              </Button>
            )}
            <IconButton icon={X} size="small" label="Dismiss" onClick={() => dismiss(shown)} />
          </div>
        );
      })}
    </div>
  );
}
