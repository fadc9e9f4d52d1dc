import { OVERSIZED, prepareCheck } from '../../support/oversized.ts';

export const title = 'Refusing a file that is past a limit, from the start of the command to its end';

export async function measure(bench) {
  const figures = [];
  for (const [name, content, cause] of OVERSIZED) {
    const check = prepareCheck(bench.scratchFolder(), content());
    const started = performance.now();
    const { stderr } = await check();
    if (!stderr.includes(cause)) throw new Error(`${name} was not refused: ${stderr}`);
    figures.push({
      name: name[0].toUpperCase() + name.slice(1),
      value: performance.now() - started,
      unit: 'ms',
      atMost: 2000,
    });
  }
  return figures;
}
