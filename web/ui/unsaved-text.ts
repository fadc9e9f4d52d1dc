/** For each field that holds typing which is not stored yet, a function that stores it and says whether it could. */
export const unsavedFields = new Set<() => Promise<boolean>>();

export const saveTypedText = async (): Promise<boolean> =>
  (await Promise.all([...unsavedFields].map((commit) => commit()))).every(Boolean);

/** Counts an edit that is on its way to the store as unsaved, so that a reload or an update waits for it. */
export function untilStored<Result>(storing: Promise<Result>): Promise<Result> {
  const stored = (): Promise<boolean> =>
    storing.then(
      () => true,
      () => false,
    );
  unsavedFields.add(stored);
  return storing.finally(() => unsavedFields.delete(stored));
}

/** Saves typing when the page is closed, and has the browser ask first, which gives the save its time. */
export function guardTypedText(): void {
  addEventListener('beforeunload', (event) => {
    if (unsavedFields.size === 0) return;
    event.preventDefault();
    void saveTypedText();
  });
}
