import { gsnView } from '../../gsn/view.ts';
import type { CaseSnapshot } from '../../reader/snapshot.ts';
import { Refusal } from '../../refusal.ts';
import { writeSacm } from '../../sacm/write.ts';
import type { WriteOptions, Writer, Written } from './writer.ts';

/** Every format that a case can be written in. Each loads its code when it is used. */
export const WRITERS: readonly Writer[] = [
  {
    title: 'SACM 2.3',
    endings: ['.sacm', '.sacm.xmi'],
    mediaType: 'application/xml',
    options: [],
    write: async ({ accepted }) => ({ content: writeSacm(accepted), notes: [] }),
  },
  {
    title: 'SVG picture',
    endings: ['.svg'],
    mediaType: 'image/svg+xml',
    options: ['language', 'branch'],
    async write({ accepted }, { language, branch }) {
      const { caseToSvg } = await import('../../diagram/export.ts');
      return { content: caseToSvg(accepted, { language, focus: branch }), notes: [] };
    },
  },
  {
    title: 'CSV table',
    endings: ['.csv'],
    mediaType: 'text/csv',
    options: ['language', 'branch', 'register'],
    write: async (snapshot, options) => (await import('./csv.ts')).writeCsv(snapshot, options),
  },
  {
    title: 'gsn2x YAML',
    endings: ['.gsn.yaml', '.yaml', '.yml'],
    mediaType: 'application/yaml',
    options: ['language', 'branch'],
    write: async ({ accepted }, options) => (await import('./gsn2x.ts')).writeGsn2x(accepted, options),
  },
];

export function writerFor(fileName: string): Writer {
  const writer = WRITERS.find(({ endings }) => endings.some((ending) => fileName.toLowerCase().endsWith(ending)));
  if (writer) return writer;
  const endings = WRITERS.map(({ endings: [usual] }) => usual).join(', ');
  throw new Refusal(`The ending of ${fileName} names no format that Casewright writes. Use one of: ${endings}.`);
}

/** Refuses an option that the format would ignore, and a language that the case does not have. */
export async function writeCase(writer: Writer, snapshot: CaseSnapshot, options: WriteOptions = {}): Promise<Written> {
  const given = Object.entries(options).flatMap(([name, value]) => (value === undefined ? [] : [name]));
  const unheeded = given.find((name) => !writer.options.some((option) => option === name));
  if (unheeded) throw new Refusal(`A ${writer.endings[0]} file cannot be limited to one ${unheeded}.`);
  const notes = options.language === undefined ? [] : checkLanguage(snapshot, options.language);
  const written = await writer.write(snapshot, options);
  return { ...written, notes: [...notes, ...written.notes] };
}

function checkLanguage({ accepted }: CaseSnapshot, language: string): string[] {
  const worded = gsnView(accepted)
    .nodes.values()
    .filter(({ statement }) => statement);
  const languages = worded.map((node) => [node.language, ...Object.keys(node.translations)]);
  const lacking = languages.filter((codes) => !codes.includes(language)).length;
  if (lacking === 0) return [];
  if (lacking < worded.length)
    return [
      `${lacking} of the case's ${worded.length} statements have no text in “${language}” and keep their own language.`,
    ];
  throw new Refusal(
    `The case has no text in “${language}”. Its languages are: ${[...new Set(languages.flat())].join(', ')}.`,
  );
}
