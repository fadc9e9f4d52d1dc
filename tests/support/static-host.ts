import { execFileSync } from 'node:child_process';
import { createHash, createPublicKey } from 'node:crypto';
import { once } from 'node:events';
import { appendFileSync, cpSync, readFileSync } from 'node:fs';
import { createServer } from 'node:https';
import { join } from 'node:path';
import sirv from 'sirv';
import { APP_FOLDER } from '../../native-host/host/installation.ts';

function certificateIn(folder) {
  const [key, cert] = [join(folder, 'key.pem'), join(folder, 'cert.pem')];
  const request = 'req -x509 -newkey rsa:2048 -nodes -days 2 -subj /CN=localhost'.split(' ');
  execFileSync('openssl', [...request, '-keyout', key, '-out', cert], { stdio: 'pipe' });
  return { key: readFileSync(key), cert: readFileSync(cert) };
}

/** A plain HTTPS file server with a copy of the built app under a sub-path, as a `site` for a workstation. */
export async function startStaticHost(scratch) {
  const folder = join(scratch, 'site/tools/casewright');
  cpSync(APP_FOLDER, folder, { recursive: true });
  const certificate = certificateIn(scratch);
  const server = createServer(certificate, sirv(join(scratch, 'site'), { dev: true }));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const origin = `https://localhost:${server.address().port}`;
  const publicKey = createPublicKey(certificate.cert).export({ type: 'spki', format: 'der' });
  return {
    origin,
    url: `${origin}/tools/casewright/`,
    keyHash: createHash('sha256').update(publicKey).digest('base64'),
    publishUpdate: () => appendFileSync(join(folder, 'sw.js'), '\n// The next version.'),
    stop: () => server.close().closeAllConnections(),
  };
}
