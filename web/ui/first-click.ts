import type { MouseEvent } from 'react';

/** For a button whose row goes away: the second half of a double click would land on the next row's. */
export const onFirstClick =
  (run: () => unknown) =>
  ({ detail }: MouseEvent): void => {
    if (detail < 2) run();
  };
