#!/usr/bin/env node
/** The npm package's `marengo`: the engine on standard input and output, with real files. */
import { chmodSync, readFileSync, statSync } from 'node:fs';
import { setFlagsFromString } from 'node:v8';
import { Inbox, Program } from './runtime';

// Node 20 crashes once V8 calls its WASI by the fast path.
setFlagsFromString('--no-turbo-fast-api-calls');
// Node warns that its WASI is experimental, and a frontend may take that for an error.
process.removeAllListeners('warning');
const { WASI } = await import('node:wasi');

function copyPermissions(to: number, from: number): void {
  try {
    chmodSync(program.text(to), statSync(program.text(from)).mode & 0o777);
  } catch {
    // The file is new, or its file system has no modes.
  }
}

const program = new Program({
  wasi: new WASI({ version: 'preview1', preopens: { '/': '/' }, returnOnExit: false }),
  soon: setImmediate,
  crash(error) {
    console.error('marengo:', error);
    process.exit(1);
  },
  imports: { copy_permissions: copyPermissions },
});

const beside = (name: string) => readFileSync(new URL(name, import.meta.url));
await program.load(await WebAssembly.compile(beside('marengo.wasm')));
program.exports.chdir(program.put(process.cwd()));

// Input is read no faster than the engine takes it.
const input = new Inbox();
input.onEmpty = () => process.stdin.resume();
process.stdin.on('data', (bytes) => {
  process.stdin.pause();
  input.add(bytes);
});
for (const event of ['end', 'error']) process.stdin.on(event, () => input.add(null));

process.exit(await program.runEngine(beside('marengo.net'), input, process.argv.slice(2)));
