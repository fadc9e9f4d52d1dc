import { HELD_FILES } from '../../../shared/files/held-files.ts';
import type { TestCase } from '../../../shared/files/junit.ts';
import { RECORDS_FOLDER } from '../../../shared/model/records/project-layout.ts';
import { tidyLocation } from '../../../shared/views/test-runs/bindings.ts';
import { testRunFollower } from '../../../shared/views/test-runs/follower.ts';
import { isProjectPath, judgeTests, type TestVerdict } from '../../../shared/views/test-runs/verdict.ts';
import type { Workspace } from '../../workspace.ts';
import type { TestRun } from '../../../shared/views/test-runs/run.ts';

export interface TestOffer extends Pick<TestVerdict, 'verdict' | 'why'> {
  /** How many tests of the run have the query in their ids. */
  readonly total: number;
  readonly tests: readonly (TestCase & { readonly picked: 'by name' | 'by a pattern' | false })[];
  /** A pattern that picks just those. */
  readonly wildcard?: string;
  /** Why not all of the run is on offer. */
  readonly fault?: string;
}

const MOST_OFFERED = 100;
const HEAD_BYTES = 4096;

/** A search ignores letter case and a pattern does not, so there is a line for each spelling that was found. */
function search({ tests: all }: TestRun, typed: string): { tests: readonly TestCase[]; wildcard?: string } {
  const query = typed.replace(/^[\s*]+|[\s*]+$/g, '').toLowerCase();
  const tests = all.filter(({ id }) => id.toLowerCase().includes(query));
  const patterns = tests.map(({ id }) => {
    const at = id.toLowerCase().indexOf(query);
    return `${at > 0 ? '*' : ''}${id.slice(at, at + query.length)}*`;
  });
  return { tests, wildcard: [...new Set(patterns)].join('\n') || undefined };
}

export function testRunsService(workspace: Workspace) {
  return {
    /** The JUnit files of the project folder, each after its folder. None for a case that has no folder. */
    async locations(): Promise<string[]> {
      const held = workspace.snapshot().records.all(HELD_FILES);
      if (held.length > 0) return held.flatMap(({ path, text }) => (text.includes('<testsuite') ? path : []));
      const { folder } = workspace.project;
      if (!folder || folder.isLoneFile) return [];
      const found = new Set<string>();
      for (const path of await workspace.listProjectFiles()) {
        if (found.size >= MOST_OFFERED) break;
        if (!testRunFollower.inFolder?.test(path) || path.startsWith(`${RECORDS_FOLDER}/`)) continue;
        const head = await (await workspace.readProjectFile(path))?.slice(0, HEAD_BYTES).text();
        if (!head?.includes('<testsuite')) continue;
        if (path.includes('/')) found.add(path.slice(0, path.lastIndexOf('/')));
        found.add(path);
      }
      return [...found];
    },

    /** The tests at a location, and the verdict that these patterns would give. */
    async offer(typed: string, patterns: string, query: string): Promise<TestOffer> {
      const location = tidyLocation(typed);
      const following = isProjectPath(location) ? workspace.following : undefined;
      const found = (await following?.peek(testRunFollower, location)) ?? { state: 'unread' };
      const { verdict, why, picked } = judgeTests({ elementId: '', location, patterns }, found);
      const [chosen, lines] = [new Set(picked?.tests), patterns.split('\n').map((line) => line.trim())];
      const { tests, wildcard } = found.state === 'read' ? search(found.value, query) : { tests: [] };
      const shown = tests.slice(0, MOST_OFFERED).map((test) => ({
        ...test,
        picked: lines.includes(test.id) ? ('by name' as const) : chosen.has(test) && ('by a pattern' as const),
      }));
      const isWhole = found.state === 'read' && found.value.faults.length === 0;
      return { verdict, why, total: tests.length, tests: shown, wildcard, fault: isWhole ? undefined : why };
    },
  };
}
