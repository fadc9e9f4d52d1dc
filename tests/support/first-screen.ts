import { gzipSync } from 'node:zlib';

export const FIRST_SCREEN_KILOBYTES = 300;

/** Loads the welcome page, and gives the gzipped size of every script that the page and its worker fetch. */
export async function firstScreenKilobytes(page) {
  const scripts = new Set();
  page.context().on('request', (request) => request.url().endsWith('.js') && scripts.add(request.url()));
  await page.goto('/', { waitUntil: 'networkidle' });
  await page.getByRole('button', { name: /^Open the sample/ }).waitFor();
  const urls = [...new Set([...scripts, ...page.workers().map((worker) => worker.url())])];
  const bodies = await Promise.all(urls.map(async (url) => (await fetch(url)).arrayBuffer()));
  return bodies.reduce((sum, body) => sum + gzipSync(body).length, 0) / 1000;
}
