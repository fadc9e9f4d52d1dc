import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { whileTabLives } from '../../../native-host/host/tab-watch.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const never = () => new Promise(() => {});
const answerAfter = (ms) => (signal) =>
  new Promise((resolve, reject) => {
    const timer = setTimeout(resolve, ms, 'answer');
    signal.addEventListener('abort', () => (clearTimeout(timer), reject(new Error('Cancelled.'))));
  });

test.each([
  ['a frozen tab is given up after 10 s', 60_000, never, 10_000, 'not responding'],
  ['a busy tab is waited for', 30_000, async () => {}, 30_000, 'answer'],
  ["a busy tab is given up within the client's minute", 60_000, async () => {}, 45_000, 'still busy'],
])('%s', async (_name, workMs, ping, endsAt, words) => {
  let outcome;
  whileTabLives(answerAfter(workMs), ping).then(
    (answer) => (outcome = answer),
    (error) => (outcome = error.message),
  );
  await vi.advanceTimersByTimeAsync(endsAt - 1);
  expect(outcome).toBeUndefined();
  await vi.advanceTimersByTimeAsync(1);
  expect(outcome).toContain(words);
  expect(vi.getTimerCount()).toBe(0);
});
