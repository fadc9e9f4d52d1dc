import { useState } from 'react';
import { messageOf } from './feedback.tsx';

export interface Action<Args extends unknown[], Result> {
  /** Never rejects: a failure gives `undefined` and sets `error`. */
  run: (...args: Args) => Promise<Result | undefined>;
  pending: boolean;
  error: string | undefined;
  clearError: () => void;
}

/** Runs a task for a control: pass `pending` to its Button and `error` to an ErrorText beside it. */
export function useAction<Args extends unknown[], Result>(
  task: (...args: Args) => Result | Promise<Result>,
): Action<Args, Result> {
  const [running, setRunning] = useState(0);
  const [error, setError] = useState<string>();
  const run = async (...args: Args): Promise<Result | undefined> => {
    setRunning((count) => count + 1);
    setError(undefined);
    try {
      return await task(...args);
    } catch (failure) {
      if (!isCancellation(failure)) setError(messageOf(failure));
      return undefined;
    } finally {
      setRunning((count) => count - 1);
    }
  };
  return { run, pending: running > 0, error, clearError: () => setError(undefined) };
}

/** The person closed a file picker or stopped the work themselves. */
export const isCancellation = (error: unknown): boolean => error instanceof DOMException && error.name === 'AbortError';
