import { expose } from 'comlink';
import { config } from 'zod/v4/core';
import { servePage, type Endpoint } from './api.ts';
import { nextTask } from './next-task.ts';
import { Database } from './store/database.ts';

// zod would otherwise try `new Function`, which the Content-Security-Policy reports.
config({ jitless: true });

/** About how long the page takes to paint an edit. On two cores, work for the other panes would slow that. */
const PAINTING_MS = 30;
let painted: Promise<void> = Promise.resolve();

const { workspace, ...methods } = servePage(new Database(), {
  push(update) {
    // By the port that carries the replies, which keeps the two in order.
    postMessage({ update });
    if (update.urgent) painted = new Promise((resume) => setTimeout(resume, PAINTING_MS));
  },
  pause: () => nextTask().then(() => painted),
});

// A head start for the first picture, while the page builds its window. If it fails, the canvas will show why.
for (const part of ['figures', 'diagram'] as const)
  workspace.on('project', () => void nextTask().then(() => methods.read(part, 'prepare').catch(() => undefined)));

// A browser may put its watch off or lack one, and a network drive may report nothing, so a verdict must not wait for it.
const LOOK_EVERY_MS = 5000;
setInterval(() => void workspace.following?.refresh().catch(() => undefined), LOOK_EVERY_MS);

const lifeline = (): Promise<string> =>
  new Promise((held) => {
    const name = `casewright-worker-${crypto.randomUUID()}`;
    void navigator.locks.request(name, () => new Promise(() => held(name)));
  });

expose({
  ...methods,
  lifeline,
  serveAgents: async (port) => expose((await import('./exchange/agents/agent-api.ts')).createAgentApi(workspace), port),
} satisfies Endpoint);
