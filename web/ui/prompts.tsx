import { Fragment, useState, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { create } from 'zustand';
import { Button } from './button.tsx';
import { Dialog } from './dialog.tsx';
import { TextArea, TextField } from './fields.tsx';
import { useAction } from './use-action.ts';

const usePrompts = create<{ open: { key: number; content: ReactNode }[] }>(() => ({ open: [] }));
let lastKey = 0;

/** Shows what `render` returns (a Dialog) until it calls `close`, and gives the answer passed to that. */
export function showDialog<Answer = void>(
  render: (close: (answer?: Answer) => void) => ReactNode,
): Promise<Answer | undefined> {
  return new Promise((resolve) => {
    const key = ++lastKey;
    const content = render((answer) => {
      // The dialog hands the focus back before the caller goes on, so the caller may move it.
      flushSync(() => usePrompts.setState(({ open }) => ({ open: open.filter((prompt) => prompt.key !== key) })));
      resolve(answer);
    });
    usePrompts.setState(({ open }) => ({ open: [...open, { key, content }] }));
  });
}

export function Prompts(): ReactNode {
  return usePrompts((state) => state.open).map(({ key, content }) => <Fragment key={key}>{content}</Fragment>);
}

interface Question {
  title: string;
  message?: ReactNode;
  confirmLabel?: string;
}

export async function confirm({
  title,
  message,
  confirmLabel = 'OK',
  danger,
}: Question & { danger?: boolean }): Promise<boolean> {
  const answer = await showDialog<boolean>((close) => (
    <Dialog
      title={title}
      onClose={() => close()}
      footer={
        <>
          <Button onClick={() => close()}>Cancel</Button>
          <Button variant={danger ? 'danger' : 'primary'} data-autofocus={!danger} onClick={() => close(true)}>
            {confirmLabel}
          </Button>
        </>
      }
    >
      {message}
    </Dialog>
  ));
  return answer === true;
}

interface TextQuestion extends Question {
  label: string;
  initial?: string;
  placeholder?: string;
  multiline?: boolean;
  /** Acts on the answer while the dialog is open: if it throws, the reason shows beside the text, which is kept. */
  submit?: (answer: string) => unknown;
}

/** Asks for a text that is not blank; `undefined` when cancelled. */
export const ask = (question: TextQuestion): Promise<string | undefined> =>
  showDialog<string>((close) => <Ask question={question} close={close} />);

function Ask({ question, close }: { question: TextQuestion; close: (answer?: string) => void }): ReactNode {
  const { title, message, label, initial = '', placeholder, multiline, confirmLabel = 'OK', submit } = question;
  const [value, setValue] = useState(initial);
  const action = useAction(async () => {
    await submit?.(value.trim());
    close(value.trim());
  });
  const send = (): void => {
    if (value.trim() && !action.pending) void action.run();
  };
  const field = { label, value, placeholder, onChange: setValue, error: action.error, autoFocus: true };
  return (
    <Dialog
      title={title}
      onClose={() => close()}
      onSubmit={send}
      footer={
        <>
          <Button onClick={() => close()}>Cancel</Button>
          <Button type="submit" variant="primary" disabled={!value.trim()} pending={action.pending}>
            {confirmLabel}
          </Button>
        </>
      }
    >
      {message && <div className="muted">{message}</div>}
      {multiline ? (
        <TextArea
          {...field}
          onKeyDown={(event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && send()}
        />
      ) : (
        <TextField {...field} onFocus={(event) => event.target.select()} />
      )}
    </Dialog>
  );
}
