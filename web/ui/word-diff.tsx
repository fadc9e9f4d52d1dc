import { diffArrays } from 'diff';
import { Fragment, useMemo, type ReactNode } from 'react';

const MOST_EDITS = 2000;
const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });
const words = (text: string): string[] => Array.from(segmenter.segment(text), ({ segment }) => segment);

interface Run {
  kept: string;
  removed: string;
  added: string;
}

/** Whether kept text after a run is too slight to part it from the next: a space, or a short word in a long change. */
const isSlight = (text: string, { added, removed }: Run): boolean =>
  (text === ' ' && !!added && !!removed) || (text.length <= 5 && added.length + removed.length > 16);

/** Changes that lie close together are one run, so that a new phrase is not shuffled into the old. */
function runsBetween(before: string, after: string): Run[] {
  const parts = diffArrays(words(before), words(after), { maxEditLength: MOST_EDITS });
  if (!parts) return [{ kept: '', removed: before, added: after }];
  let run = { kept: '', removed: '', added: '' };
  const runs = [run];
  for (const [index, { added, removed, value }] of parts.entries()) {
    const text = value.join('');
    const isGap = !added && !removed && index < parts.length - 1 && isSlight(text, run);
    if (removed || isGap) run.removed += text;
    if (added || isGap) run.added += text;
    if (!added && !removed && !isGap) runs.push((run = { kept: text, removed: '', added: '' }));
  }
  return runs;
}

/** Word-level differences, also for scripts written without spaces. Texts too unlike to align show as replaced whole. */
export function WordDiff({ before, after }: { before: string; after: string }): ReactNode {
  const runs = useMemo(() => runsBetween(before, after), [before, after]);
  return (
    <span className="word-diff user-text">
      {runs.map(({ kept, removed, added }, index) => (
        <Fragment key={index}>
          {kept}
          {removed && <del>{removed}</del>}
          {added && <ins>{added}</ins>}
        </Fragment>
      ))}
    </span>
  );
}
