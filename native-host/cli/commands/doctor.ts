import type { Command } from 'commander';
import { homeFolder } from '../../host/home.ts';
import { diagnose } from '../setup/diagnose.ts';

export function define(command: Command): void {
  command.description('Check the extension, the host and the keychain, and say how to mend them').action(async () => {
    const diagnoses = await diagnose(homeFolder());
    for (const { verdict, text } of diagnoses) console.log(`${verdict.padEnd(8)} ${text}`);
    if (diagnoses.some(({ verdict }) => verdict === 'problem')) process.exitCode = 1;
  });
}
