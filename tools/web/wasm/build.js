// usage: node wasm/build.js VERSION
// For `make npm`: packs the engine into build/npm.
import { execFileSync } from 'node:child_process';
import { cpSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { buildSync } from 'esbuild';
import { licences, MODULE, NET, ROOT } from './files.js';

const [version] = process.argv.slice(2);
const [stage, output] = [`${ROOT}build/web/package`, `${ROOT}build/npm`];
for (const folder of [stage, output]) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
}

buildSync({
  entryPoints: ['wasm/index.js', 'wasm/worker.ts', 'wasm/command.ts'],
  bundle: true,
  format: 'esm',
  target: 'es2022',
  external: ['node:*'],
  outdir: stage,
});
const texts = ['tools/web/wasm/README.md', 'docs/protocol.md', 'docs/frontends.md'];
for (const file of [
  MODULE,
  NET,
  ...[...texts, 'tools/web/wasm/index.d.ts'].map((name) => ROOT + name),
])
  cpSync(file, `${stage}/${basename(file)}`);
writeFileSync(`${stage}/LICENSE`, licences());

const manifest = {
  name: 'marengo',
  version,
  description: "An engine for Guy Debord's A Game of War, in WebAssembly",
  license: 'MIT',
  type: 'module',
  types: './index.d.ts',
  exports: { '.': './index.js', './worker.js': './worker.js' },
  bin: { marengo: 'command.js' },
  engines: { node: '>=20' },
};
writeFileSync(`${stage}/package.json`, JSON.stringify(manifest, null, 2));
execFileSync('npm', ['pack', '--silent', '--pack-destination', output], { cwd: stage });
console.log(`The package is build/npm/marengo-${version}.tgz.`);
