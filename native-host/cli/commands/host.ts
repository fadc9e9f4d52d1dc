import type { Command } from 'commander';
import { homeFolder } from '../../host/home.ts';
import { runHost } from '../../host/host.ts';

export function define(command: Command): void {
  command.description('The native messaging host, which the browser starts').action(async () => {
    for (const signal of ['SIGTERM', 'SIGINT', 'SIGHUP']) process.on(signal, () => process.stdin.destroy());
    await runHost(homeFolder(), process.stdin, process.stdout);
  });
}
