/** A DevTools session with each of the page's workers, as a function that sends one command. */
async function workerSessions(page) {
  const session = await page.context().browser().newBrowserCDPSession();
  const { targetInfos } = await session.send('Target.getTargets');
  const waiting = new Map();
  session.on('Target.receivedMessageFromTarget', ({ message }) => {
    const { id, result } = JSON.parse(message);
    waiting.get(id)?.(result);
  });
  const attach = async ({ targetId, url }) => {
    const { sessionId } = await session.send('Target.attachToTarget', { targetId, flatten: false });
    const send = (method, params = {}) =>
      new Promise((resolve, reject) => {
        const id = waiting.size + 1;
        waiting.set(id, resolve);
        session
          .send('Target.sendMessageToTarget', { sessionId, message: JSON.stringify({ id, method, params }) })
          .catch(reject);
      });
    return { url, send };
  };
  return Promise.all(targetInfos.filter(({ type }) => type === 'worker').map(attach));
}

/** Megabytes that the page and its workers hold after a collection: script heaps, DOM, buffers and external strings. */
export async function heldMegabytes(page) {
  const workers = await workerSessions(page);
  if (workers.length === 0) throw new Error('The page has no worker to measure.');
  let bytes = 0;
  for (const session of [await page.context().newCDPSession(page), ...workers]) {
    await session.send('HeapProfiler.collectGarbage');
    const { usedSize, embedderHeapUsedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
    bytes += usedSize + embedderHeapUsedSize + backingStorageSize;
  }
  return bytes / 1e6;
}

/** Milliseconds of processor time that the page's main thread spends while `task` runs. */
export async function mainThreadTime(page, task) {
  const session = await page.context().newCDPSession(page);
  await session.send('Performance.enable', { timeDomain: 'threadTicks' });
  const spent = async () =>
    (await session.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'ThreadTime').value;
  const before = await spent();
  await task();
  const time = ((await spent()) - before) * 1000;
  await session.detach();
  return time;
}
