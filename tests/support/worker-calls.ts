// Lets a test call the app's worker as the page does, at a pace that no pointer could keep up.

function catchWorker() {
  const Plain = Worker;
  window.Worker = class extends Plain {
    constructor(...args) {
      super(...args);
      window.appWorker ??= this;
    }
  };
  window.callWorker = (...args) =>
    new Promise((resolve, reject) => {
      const id = crypto.randomUUID();
      const answered = new AbortController();
      const onMessage = ({ data }) => {
        if (data.id !== id) return;
        answered.abort();
        if (data.name === 'throw') reject(new Error(data.value.value.message));
        else resolve(data.value);
      };
      window.appWorker.addEventListener('message', onMessage, { signal: answered.signal });
      const argumentList = args.map((value) => ({ type: 'RAW', value }));
      window.appWorker.postMessage({ id, type: 'APPLY', path: ['call'], argumentList });
    });
}

/** From the next page load on, the pages of this browser have `appWorker` and `callWorker`. */
export const allowWorkerCalls = (context) => context.addInitScript(catchWorker);

export const callWorker = (page, service, method, ...args) =>
  page.evaluate((call) => window.callWorker(...call), [service, method, ...args]);
