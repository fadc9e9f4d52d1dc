import { proxy, transfer, wrap, type Remote } from 'comlink';
import type { AgentCall } from '../../shared/protocol/agent.ts';
import type { Endpoint } from '../../worker/api.ts';
import { installBackend } from './calls.ts';
import { refresh } from './queries.tsx';

type AgentEndpoint = Remote<{ handle(call: AgentCall): unknown }>;

async function openAgentPort(worker: Remote<Endpoint>): Promise<{ agents: AgentEndpoint }> {
  const { port1, port2 } = new MessageChannel();
  await worker.serveAgents(transfer(port2, [port2]));
  return { agents: wrap(port1) };
}

export function startWorker(): void {
  const worker = wrap<Endpoint>(new Worker(new URL('../../worker/main.ts', import.meta.url), { type: 'module' }));
  let agentPort: ReturnType<typeof openAgentPort> | undefined;
  void worker.listen(proxy((service?: string) => void refresh(service)));
  installBackend({
    call: (...args) => worker.call(...args),
    read: (...args) => worker.read(...args),
    agent: async (call) => (await (agentPort ??= openAgentPort(worker))).agents.handle(call),
  });
}
