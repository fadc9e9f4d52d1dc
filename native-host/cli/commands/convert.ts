import { Option, type Command } from 'commander';
import { stat } from 'node:fs/promises';
import { reportLines } from '../../../shared/formats/import/report.ts';
import { REGISTERS, type WriteOptions } from '../../../shared/formats/writers/writer.ts';
import { writeCase, writerFor, WRITERS } from '../../../shared/formats/writers/writers.ts';
import { Refusal } from '../../../shared/refusal.ts';
import { loadCase } from '../load-case.ts';
import { addMappingOptions, openOptionsOf, type MappingFlags } from '../mapping-options.ts';
import { writeWhole } from '../write-whole.ts';

interface Flags extends MappingFlags, WriteOptions {
  readonly output: string;
}

export function define(command: Command): void {
  const endings = WRITERS.map(({ endings: [usual] }) => usual).join(', ');
  command
    .description('Write a case in another format')
    .argument('<path...>', 'a project folder, an af.proj, or case files; several files are one case')
    .requiredOption('-o, --output <file>', `the file to write; its ending chooses the format: ${endings}`)
    .option('--language <code>', 'the language of the statements, such as ja')
    .option('--branch <label>', 'only this element and what is below it')
    .addOption(new Option('--register <name>', 'for .csv: a register in place of the elements').choices(REGISTERS));
  addMappingOptions(command).action(convert);
}

async function convert(paths: string[], { output, sheet, headerRow, column, ...options }: Flags): Promise<void> {
  const writer = writerFor(output);
  const loaded = await loadCase(paths, openOptionsOf({ sheet, headerRow, column }));
  await checkNotOriginal(output, loaded.paths);
  const { content, notes } = await writeCase(writer, loaded.snapshot, options);
  await writeWhole(output, content);
  const aboutInput = loaded.opened.kind === 'import' ? reportLines(loaded.opened.report) : loaded.warnings;
  console.error([...aboutInput, ...notes, `Wrote ${output}.`].join('\n'));
}

/** Compares the files themselves, so that a link or another spelling of the path is caught too. */
async function checkNotOriginal(output: string, originals: readonly string[]): Promise<void> {
  const target = await stat(output, { bigint: true }).catch(() => undefined);
  if (target?.isDirectory()) throw new Refusal(`${output} is a folder. Name the file to write.`);
  for (const original of originals) {
    const { dev, ino } = await stat(original, { bigint: true });
    if (target?.dev === dev && target.ino === ino)
      throw new Refusal(`${output} is an original, which is never written. Choose another name.`);
  }
}
