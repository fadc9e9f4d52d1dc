import { failedCompletion, type Completion, type CompletionRequest } from '../../shared/protocol/completion.ts';
import type { HostRelay } from '../../shared/protocol/host-methods.ts';
import type { KnownProfiles } from '../../shared/protocol/profile.ts';

// The page lends its relay as it starts. A call that comes sooner waits for it.
let release: (relay: HostRelay) => void;
let relay = new Promise<HostRelay>((resolve) => (release = resolve));

export function attachRelay(lent: HostRelay): void {
  release(lent);
  relay = Promise.resolve(lent);
}

export async function profiles(): Promise<KnownProfiles> {
  return (await relay).profiles();
}

/** Asks a model through the host. Every expected failure, a cancel included, comes back as `failure`. */
export async function complete(request: CompletionRequest, signal?: AbortSignal): Promise<Completion> {
  const page = await relay;
  if (signal?.aborted) return failedCompletion('cancelled', 'Cancelled.');
  const ticket = crypto.randomUUID();
  const cancel = (): void => void page.cancel(ticket);
  signal?.addEventListener('abort', cancel);
  try {
    return await page.complete(ticket, request);
  } finally {
    signal?.removeEventListener('abort', cancel);
  }
}
