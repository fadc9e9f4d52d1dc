import { Option, type Command } from 'commander';
import type { SessionOptions } from '../../mcp/session.ts';

export function define(command: Command): void {
  command
    .description('Run the MCP server on stdio, through which an agent reads the open case and proposes changes')
    .option('--project <path>', 'use only the tab that has this project; while none has, read its accepted file')
    .addOption(new Option('--offline-project <path>', 'read the accepted file, and never connect').conflicts('project'))
    .action(async (options: SessionOptions) => {
      const [{ Session }, { serve }] = await Promise.all([
        import('../../mcp/session.ts'),
        import('../../mcp/server.ts'),
      ]);
      const session = new Session(options);
      await session.checkProject();
      await serve(session);
    });
}
