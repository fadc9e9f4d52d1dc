import { Argument, type Command } from 'commander';
import { readAgentSwitch, switchAgents } from '../../host/agent-switch.ts';
import { homeFolder } from '../../host/home.ts';

export function define(command: Command): void {
  command
    .description('Switch all access by MCP agents on or off')
    .addArgument(new Argument('[state]', 'without it, shows the present state').choices(['on', 'off']))
    .action((state?: 'on' | 'off') => {
      const home = homeFolder();
      if (state) switchAgents(home, state === 'on');
      console.log(
        readAgentSwitch(home)
          ? 'Agent access is on. Each agent still needs your consent in the app.'
          : 'Agent access is off.',
      );
    });
}
