// After a change every pane asks the worker again. The canvas is where the person looks, so its questions go first.

const PICTURE = 'diagram.graph';
/** What is drawn on the picture, and the status, which must not say "Saved" beside an edit that is not. */
const NEVER_WAIT = new Set(['openItems.badges', 'diagram.terms', 'project.status']);
/** A hidden tab has no frames to wait for. */
const LONGEST_FRAME_MS = 50;

let unanswered = 0;
let waiting: (() => void)[] = [];

function releaseAfterFrame(): void {
  const release = (): void => {
    if (unanswered > 0) return;
    for (const resume of waiting) resume();
    waiting = [];
  };
  requestAnimationFrame(() => setTimeout(release));
  setTimeout(release, LONGEST_FRAME_MS);
}

/** Asks at once for the picture. Any other question waits while the picture is on its way. */
export async function inTurn<T>(question: string, ask: () => Promise<T>): Promise<T> {
  if (NEVER_WAIT.has(question)) return ask();
  if (question === PICTURE) {
    unanswered++;
    return ask().finally(() => --unanswered === 0 && releaseAfterFrame());
  }
  // Questions come in bursts, and the picture's may be later in this one.
  await Promise.resolve();
  if (unanswered > 0) await new Promise<void>((resume) => waiting.push(resume));
  return ask();
}
