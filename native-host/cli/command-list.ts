/** A file per command, loaded on demand. */
export const COMMANDS = {
  serve: () => import('./commands/serve.ts'),
};
