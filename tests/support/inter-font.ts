import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';

const read = (file) => readFileSync(createRequire(import.meta.url).resolve(`@fontsource-variable/inter/${file}`));

/** The app's font as self-contained CSS, for a page that has no server. */
export function interFontFaces() {
  return read('index.css')
    .toString()
    .replace(/url\(\.\/(.+?)\)/g, (_, file) => `url(data:font/woff2;base64,${read(file).toString('base64')})`);
}
