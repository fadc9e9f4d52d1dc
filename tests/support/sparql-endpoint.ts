import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { Store } from 'oxigraph';

export const TOKEN = 'tok-5e1c/9b7a+42';

const SUPPLIER = `
@prefix s: <https://supplier.example/> .
s:T1 a s:Test ; s:result "Pass" ; s:trials 90 ; s:solution "Sn3" .
s:T2 a s:Test ; s:result "Fail" ; s:trials 12 ; s:solution "Sn7" .
`;

export const SUPPLIER_TESTS = `PREFIX s: <https://supplier.example/>
SELECT ?id ?result ?solution WHERE { ?id s:result ?result ; s:solution ?solution } ORDER BY ?id LIMIT 10`;

const CORS = { 'access-control-allow-origin': '*', 'access-control-allow-headers': 'authorization' };

/**
 * A SPARQL endpoint on a loopback port, over two test results. It answers from its `script` first: each is
 * `{status?, headers?, body?}`, or `'stall'`. `requests` holds `{url, method, headers, body, query, hungUp}`.
 */
export async function startEndpoint({ cors = true } = {}) {
  const store = new Store();
  store.load(SUPPLIER, { format: 'text/turtle' });
  const [requests, queue] = [[], []];

  const server = createServer(async (incoming, outgoing) => {
    const { url, method, headers } = incoming;
    if (method === 'OPTIONS') return void outgoing.writeHead(204, cors ? CORS : {}).end();
    const body = await text(incoming);
    const request = { url, method, headers, body, query: new URLSearchParams(body).get('query'), hungUp: false };
    outgoing.on('close', () => (request.hungUp = !outgoing.writableEnded));
    requests.push(request);
    const reply = queue.shift() ?? {};
    if (reply === 'stall') return;
    try {
      const answer = reply.body ?? store.query(request.query, { results_format: headers.accept });
      outgoing.writeHead(reply.status ?? 200, { 'content-type': headers.accept, ...(cors && CORS), ...reply.headers });
      outgoing.end(answer);
    } catch (error) {
      outgoing.writeHead(400, cors ? CORS : {}).end(error.message);
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `http://127.0.0.1:${server.address().port}`;
  const address = `${origin}/sparql`;

  return {
    origin,
    address,
    /** What a person would grant. */
    granted: { address, host: '127.0.0.1', loopback: origin, credential: TOKEN, timeoutMs: 60_000 },
    store,
    requests,
    script: (...replies) => void queue.push(...replies),
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
}
