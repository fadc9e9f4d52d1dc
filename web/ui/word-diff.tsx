import { diffArrays } from 'diff';
import { useMemo, type ReactNode } from 'react';

const MOST_EDITS = 2000;
const segmenter = new Intl.Segmenter(undefined, { granularity: 'word' });
const words = (text: string): string[] => Array.from(segmenter.segment(text), ({ segment }) => segment);

/** Word-level differences, also for scripts written without spaces. Texts too unlike to align show as replaced whole. */
export function WordDiff({ before, after }: { before: string; after: string }): ReactNode {
  const parts = useMemo(() => diffArrays(words(before), words(after), { maxEditLength: MOST_EDITS }), [before, after]);
  return (
    <span className="word-diff user-text">
      {parts?.map(({ added, removed, value }, index) => {
        const Part = added ? 'ins' : removed ? 'del' : 'span';
        return <Part key={index}>{value.join('')}</Part>;
      }) ?? (
        <>
          <del>{before}</del> <ins>{after}</ins>
        </>
      )}
    </span>
  );
}
