import { useState, type ReactNode } from 'react';
import { reportFailure, reveal, useUi } from '../../app/index.ts';
import { Picker } from '../../ui/picker.tsx';
import { useCase } from '../../worker-link/index.ts';
import { applyEdit } from '../authoring/apply.ts';

async function addContext(term: string, parent: string): Promise<void> {
  const { $context: id } = await applyEdit([
    { type: 'AddTermContext', create_ref: '$context', source: { id: term }, target: { id: parent } },
  ]);
  if (id) reveal(id);
}

/** Adds the chosen term to the selected element as a context. */
export default function TermPicker({ onClose }: { onClose: () => void }): ReactNode {
  const [parent] = useState(useUi.getState().selection);
  const [query, setQuery] = useState('');
  const { data, error, isPlaceholderData } = useCase('registers', 'glossary', query, 0);
  const stale = isPlaceholderData || (!data && !error);
  const terms = data?.terms.rows.filter(({ change }) => change?.type !== 'removed') ?? [];
  const choices = terms.map(({ id, value, definition }) => ({
    key: id,
    content: (
      <>
        <span>{value}</span>
        <span className="grow truncate muted">{definition}</span>
      </>
    ),
    choose: () => {
      onClose();
      if (parent) void reportFailure(() => addContext(id, parent));
    },
  }));
  const note =
    data?.termCount === 0
      ? 'The glossary is empty. Define a term there first.'
      : data?.terms.total === 0
        ? 'No term matches.'
        : 'The context shows the term and its definition, and changes with them.';
  return (
    <Picker
      title="Add a term as context"
      placeholder="A term of the glossary"
      {...{ query, choices, stale, note, error, onClose }}
      onQuery={setQuery}
    />
  );
}
