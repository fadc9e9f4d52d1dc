import type { Command } from 'commander';
import { readAgentSwitch, switchAgents } from '../../host/agent-switch.ts';
import { homeFolder } from '../../host/home.ts';
import { ProfileStore } from '../../host/profiles.ts';
import { readSetup, uninstall } from '../setup/install.ts';

export function define(command: Command): void {
  command
    .description('Undo "setup" and switch agent access off; cases are not touched')
    .option('--purge', 'also delete the provider profiles, and their keys from the keychain')
    .action(async ({ purge }: { purge?: boolean }) => {
      const home = homeFolder();
      const wasSetUp = readSetup(home) !== undefined;
      if (readAgentSwitch(home)) switchAgents(home, false);
      uninstall(home);
      console.log(wasSetUp ? "Removed the host and the extension's files." : `Casewright was not set up in ${home}.`);
      if (wasSetUp) console.error('Remove "Casewright bridge" from the browser at chrome://extensions.');

      const store = new ProfileStore(home);
      const { profiles } = store.list();
      if (profiles.length === 0) return;
      if (!purge) return console.error('The provider profiles and their keys are kept. Add --purge to delete them.');
      for (const { id } of profiles) await store.delete(id);
      console.log('Deleted the provider profiles and their keys.');
    });
}
