import { X } from 'lucide-react';
import { useId, useLayoutEffect, useRef, type ReactNode } from 'react';
import { IconButton } from './button.tsx';

interface DialogProps {
  title: string;
  onClose: () => void;
  /** Called on Enter in a field and by a `type="submit"` button. */
  onSubmit?: () => void;
  size?: 'small' | 'medium' | 'large';
  footer?: ReactNode;
  className?: string;
  children?: ReactNode;
}

/** A modal dialog, open for as long as it is mounted. Closing gives the focus back to where it was. */
export function Dialog({
  title,
  onClose,
  onSubmit,
  size = 'small',
  footer,
  className = '',
  children,
}: DialogProps): ReactNode {
  const ref = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  useLayoutEffect(() => {
    const dialog = ref.current;
    dialog?.showModal();
    const first = document.activeElement;
    first?.closest('[role="tablist"]')?.querySelector<HTMLElement>('[aria-selected="true"]')?.focus();
    // React's autoFocus runs before the dialog is open, when nothing in it can take the focus.
    dialog?.querySelector<HTMLElement>('[data-autofocus="true"]')?.focus();
    return () => dialog?.close();
  }, []);
  const content = (
    <>
      <div className="dialog-header">
        <h2 id={titleId}>{title}</h2>
      </div>
      <div className="dialog-body">{children}</div>
      {footer && <div className="dialog-footer">{footer}</div>}
    </>
  );
  return (
    <dialog
      ref={ref}
      className={`dialog ${size} ${className}`}
      aria-labelledby={titleId}
      onCancel={(event) => {
        // A file input's own "cancel" bubbles up to here.
        if (event.target !== event.currentTarget) return;
        event.preventDefault();
        onClose();
      }}
    >
      {onSubmit ? (
        <form
          onSubmit={(event) => {
            event.preventDefault();
            event.stopPropagation();
            onSubmit();
          }}
        >
          {content}
        </form>
      ) : (
        content
      )}
      <IconButton icon={X} label="Close" className="dialog-close" onClick={onClose} />
    </dialog>
  );
}
