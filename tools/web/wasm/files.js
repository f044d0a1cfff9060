// What the npm package and the site are both made of.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../../../', import.meta.url));
export const MODULE = `${ROOT}build/wasm32-wasi/marengo.wasm`;
export const NET = `${ROOT}data/marengo.net`;

const LICENCES = {
  Marengo: 'LICENSE',
  PCRE2: 'build/wasm32-wasi/libraries/licenses/pcre2.txt',
  Jansson: 'build/wasm32-wasi/libraries/licenses/jansson.txt',
  browser_wasi_shim: 'tools/web/node_modules/@bjorn3/browser_wasi_shim/LICENSE-MIT',
  Preact: 'tools/web/node_modules/preact/LICENSE',
};

export const licences = () =>
  Object.entries(LICENCES)
    .map(([name, file]) => `== ${name}\n\n${readFileSync(ROOT + file, 'utf8')}\n`)
    .join('')
    .concat(
      '== wasi-libc\n\nMIT licence, (c) the WebAssembly Community Group and the authors of musl.\n',
    );
