import { Refusal } from '../../shared/refusal.ts';

const PING_EVERY_MS = 2_000;
export const FROZEN_AFTER_MS = 10_000;
/** Under the minute after which MCP clients give up, so that the agent hears the reason. */
export const ANSWER_WITHIN_MS = 45_000;

export const TAB_UNRESPONSIVE = 'application_unavailable';

/**
 * Waits for a tab's answer while the tab shows signs of life. A browser may freeze a background tab, whose connection
 * then stays open and silent; a tab that is only busy in its worker still answers `ping`.
 */
export async function whileTabLives<T>(
  ask: (signal: AbortSignal) => Promise<T>,
  ping: () => Promise<void>,
): Promise<T> {
  const giveUp = new AbortController();
  const fail = (message: string) => () => giveUp.abort(new Refusal(message, TAB_UNRESPONSIVE));
  const onFrozen = fail(
    'The Casewright tab is not responding; the browser may have put it to sleep. Ask the person to bring it to the front.',
  );
  const slow = setTimeout(fail('Casewright is still busy after 45 seconds. Try again later.'), ANSWER_WITHIN_MS);
  let frozen = setTimeout(onFrozen, FROZEN_AFTER_MS);
  let isWaiting = true;
  const onAlive = (): void => {
    clearTimeout(frozen);
    if (isWaiting) frozen = setTimeout(onFrozen, FROZEN_AFTER_MS);
  };
  // A ping fails only when the connection does, which `ask` reports.
  const pings = setInterval(() => ping().then(onAlive, () => undefined), PING_EVERY_MS);
  try {
    return await ask(giveUp.signal);
  } catch (error) {
    throw giveUp.signal.aborted ? giveUp.signal.reason : error;
  } finally {
    isWaiting = false;
    clearTimeout(slow);
    clearTimeout(frozen);
    clearInterval(pings);
  }
}
