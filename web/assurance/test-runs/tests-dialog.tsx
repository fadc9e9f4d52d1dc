import { useId, useState, type ReactNode } from 'react';
import type { SolutionTests } from '../../../shared/views/test-runs/reader.ts';
import { saveToFolder } from '../../project/keep.ts';
import { canLinkFolders } from '../../project/open.ts';
import {
  Button,
  Checkbox,
  ErrorText,
  Notice,
  plural,
  showDialog,
  TextArea,
  TextField,
  toast,
  useAction,
} from '../../ui/index.ts';
import { applyIntent } from '../../views/authoring/apply.ts';
import { api, reader, useWorker } from '../../worker-link/index.ts';
import { useProject } from '../../worker-link/project-status.ts';
import { ActDialog } from '../../ui/act-dialog.tsx';
import { OutcomeBadge, Verdict } from './outcomes.tsx';

interface Props {
  solution: SolutionTests;
  /** The JUnit files and folders of the project. */
  locations: readonly string[];
  close: () => void;
}

function NeedsFolder({ onSaved }: { onSaved: () => Promise<void> }): ReactNode {
  const save = useAction(() => saveToFolder().then(onSaved));
  const action = canLinkFolders() && (
    <Button size="small" pending={save.pending} onClick={() => save.run()}>
      Save to folder
    </Button>
  );
  return (
    <Notice action={action}>
      Test results are read from the project’s folder, and this case has none.
      <ErrorText error={save.error} />
    </Notice>
  );
}

function TestsDialog({ solution, locations: atFirst, close }: Props): ReactNode {
  const [locations, setLocations] = useState(atFirst);
  const needsFolder = useProject()?.link?.kind !== 'directory' && locations.length === 0;
  const [location, setLocation] = useState(solution.location || (locations[0] ?? ''));
  const [patterns, setPatterns] = useState(solution.patterns);
  const [query, setQuery] = useState('');
  const listId = useId();
  const { data: offer, error } = useWorker('testRuns', 'offer', location, patterns, query);
  const lines = patterns.split('\n').flatMap((line) => line.trim() || []);
  const include = (line: string, isIn = true): void =>
    setPatterns([...lines.filter((each) => each !== line), ...(isIn ? [line] : [])].join('\n'));
  const changes = {
    ...(location.trim() !== solution.location && { location: location.trim() }),
    ...(lines.join('\n') !== solution.patterns && { tests: lines.join('\n') }),
  };
  const save = (): Promise<unknown> => applyIntent(['rebind', solution.id, changes]);
  const findResults = async (): Promise<void> => {
    const found = await api.testRuns.locations();
    setLocations(found);
    setLocation((typed) => typed || (found[0] ?? ''));
  };
  const title = `The tests of ${solution.label}`;
  return (
    <ActDialog
      {...{ title, close }}
      verb="Save"
      ready={'tests' in changes || ('location' in changes && lines.length > 0)}
      act={save}
    >
      {needsFolder && <NeedsFolder onSaved={findResults} />}
      <TextField
        label="Location"
        hint="A JUnit XML file in the project folder, or a folder of them."
        list={listId}
        value={location}
        onChange={setLocation}
      />
      <datalist id={listId}>
        {locations.map((path) => (
          <option key={path} value={path} />
        ))}
      </datalist>
      <div className="row test-filter">
        <TextField
          className="grow"
          type="search"
          label="Find tests"
          autoFocus={location !== ''}
          value={query}
          onChange={setQuery}
          onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
        />
        <Button disabled={!offer?.wildcard} onClick={() => include(offer?.wildcard ?? '')}>
          Pick all {offer?.total ? offer.total.toLocaleString('en') : ''}
        </Button>
      </div>
      <ul className="plain-list test-list test-offer" aria-label="Tests of the run">
        {offer?.tests.map(({ id, outcome, picked }) => (
          <li key={id} className="row">
            <Checkbox
              label={<span className="test-name">{id}</span>}
              checked={lines.includes(id) || picked === 'by a pattern'}
              disabled={picked === 'by a pattern' && !lines.includes(id)}
              onChange={(isIn) => include(id, isIn)}
            />
            <OutcomeBadge {...{ outcome }} />
          </li>
        ))}
        {offer?.total === 0 && !needsFolder && <li className="muted">{offer.fault ?? 'No test matches.'}</li>}
        {offer && offer.total > offer.tests.length && (
          <li className="muted">And {plural(offer.total - offer.tests.length, 'more test')}. Type to find them.</li>
        )}
      </ul>
      <TextArea
        label="Tests"
        hint="One a line, as classname.name. * stands for any text, so it takes in tests that are added later."
        rows={2}
        spellCheck={false}
        value={patterns}
        onChange={setPatterns}
      />
      {offer && lines.length > 0 && <Verdict {...offer} />}
      <ErrorText error={error} />
    </ActDialog>
  );
}

export async function pickTests(id: string): Promise<void> {
  const solution = await reader.testRuns.of(id, 0);
  if (!solution?.canPick) return void toast('Tests decide the verdict of a solution. Select one first.');
  const locations = await api.testRuns.locations();
  await showDialog((close) => <TestsDialog {...{ solution, locations }} close={() => close()} />);
}
