import type { Command } from 'commander';
import type { ChangeLine } from '../../../shared/views/diff/lines.ts';
import { movesIn, withMoves } from '../../../shared/views/diff/moves.ts';
import { differences } from '../../../shared/views/history/difference.ts';
import { Refusal } from '../../../shared/refusal.ts';
import type { SacmDocument } from '../../../shared/model/sacm/document.ts';
import { loadCase } from '../../project/load-case.ts';
import { addMappingOptions, openOptionsOf, type MappingFlags } from '../../project/mapping-options.ts';

const SIGNS = { added: '+', removed: '-', changed: '~' };
const NO_FILE = '/dev/null';

export function define(command: Command): void {
  addMappingOptions(command)
    .description('Say what changed between two versions of a case, in GSN terms')
    .usage('OLD NEW [--json]')
    .argument('<path...>', 'the older and the newer version')
    .option('--json', 'print JSON')
    .option('--git', 'take the arguments that git gives to a diff driver')
    .action(async (paths: string[], { json, git, ...flags }: MappingFlags & { json?: boolean; git?: boolean }) => {
      if (git) return diffForGit(paths);
      const [older, newer] = paths;
      if (!older || !newer || paths.length > 2) throw new Refusal('Name two versions: casewright diff OLD NEW.');
      const lines = differences(await read(older, flags), await read(newer, flags));
      console.log(json ? JSON.stringify(asJson(lines), null, 2) : asText(lines));
    });
}

const read = async (path: string, flags: MappingFlags = {}): Promise<SacmDocument> =>
  (await loadCase([path], openOptionsOf(flags))).snapshot.accepted;

/** git passes the path, then a file, hash and mode for each side; for an unmerged file, the path alone. */
async function diffForGit([path, older, , , newer]: string[]): Promise<void> {
  console.log(`--- ${path}`);
  if (!older || !newer) return console.log('Not merged yet.');
  if (older === NO_FILE || newer === NO_FILE) return console.log(older === NO_FILE ? 'A new file.' : 'Removed.');
  try {
    console.log(asText(differences(await read(older), await read(newer))));
  } catch (error) {
    // A failure would stop git's whole listing.
    if (!(error instanceof Refusal)) throw error;
    console.log(error.message);
  }
}

function asText(lines: readonly ChangeLine[]): string {
  const indented = (text: string): string => text.replace(/\n/g, '\n        ');
  const text = withMoves(lines).flatMap(({ change, kind, name, fields }) => [
    `${SIGNS[change]} ${kind} ${name}`,
    ...fields.flatMap(({ title, before, after }) =>
      change === 'changed'
        ? [
            `    ${title}`,
            ...(before ? [`      - ${indented(before)}`] : []),
            ...(after ? [`      + ${indented(after)}`] : []),
          ]
        : [`    ${title}: ${indented(before || after)}`],
    ),
  ]);
  return text.join('\n') || 'The two versions say the same.';
}

function asJson(lines: readonly ChangeLine[]): object {
  const count = (change: string): number => lines.filter((line) => line.change === change).length;
  return {
    counts: { added: count('added'), changed: count('changed'), removed: count('removed') },
    changes: lines.map(({ change, part, kind, name, element, fields }) => ({
      change,
      part,
      kind,
      name,
      element_id: element,
      fields,
    })),
    moves: movesIn(lines).map(({ from, to }) => ({ element_id: to.element, from: from.name, to: to.name })),
  };
}
