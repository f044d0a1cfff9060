// For `make site`: writes the board as plain files into build/site.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { buildSync } from 'esbuild';
import { bundlePage, TARGETS } from '../html.js';
import { licences, MODULE, NET, ROOT } from '../wasm/files.js';

/** @type {Record<string, string | Buffer>} */
const output = { 'LICENSE.txt': licences() };
/** @type {Record<string, string>} */
const files = {};

/** @param {string | Buffer} contents */
const digest = (contents) => createHash('sha256').update(contents).digest();

/** Adds a file under a name that no other version has. @param {string} path */
function add(path) {
  const bytes = readFileSync(path);
  const name = `marengo-${digest(bytes).toString('hex', 0, 8)}.${path.split('.').at(-1)}`;
  output[name] = bytes;
  files[name] = `sha256-${digest(bytes).toString('base64')}`;
  return name;
}

/** @param {string} entry @param {object} site */
const script = (entry, site = {}) =>
  buildSync({
    entryPoints: [entry],
    bundle: true,
    minify: true,
    target: TARGETS,
    define: { SITE: JSON.stringify(site) },
    write: false,
  }).outputFiles[0]?.text ?? '';

const site = { worker: script('site/worker.ts'), module: add(MODULE), net: add(NET) };
const page = bundlePage('page/main.tsx', site);
const mark = digest(page).toString('hex', 0, 8);
output['index.html'] = `${page}<!-- ${mark} -->\n`;
output['offline.js'] = script('site/offline.ts', { files, mark });

const folder = `${ROOT}build/site`;
rmSync(folder, { recursive: true, force: true });
mkdirSync(folder);
for (const [name, contents] of Object.entries(output)) writeFileSync(`${folder}/${name}`, contents);
console.error('The site is in build/site.');
