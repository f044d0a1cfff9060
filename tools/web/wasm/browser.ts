/** What the module gets in a worker: files in memory, and messages for its standard streams. */
import {
  ConsoleStdout,
  File,
  type Inode,
  OpenFile,
  PreopenDirectory,
  WASI,
  wasi,
} from '@bjorn3/browser_wasi_shim';
import { type Inbox, Program, type System } from './runtime';

/** With what the C library's `realpath` and `access` ask for, and the shim leaves out. */
class Root extends PreopenDirectory {
  override path_readlink(path: string): { ret: number; data: null } {
    return { ret: this.path_lookup(path, 0).ret || wasi.ERRNO_INVAL, data: null };
  }

  override fd_fdstat_get(): ReturnType<PreopenDirectory['fd_fdstat_get']> {
    const answer = super.fd_fdstat_get();
    if (answer.fdstat) answer.fdstat.fs_rights_inherited = 2n ** 30n - 1n;
    return answer;
  }
}

export function browserSystem(root = new Map<string, Inode>()): System {
  const streams = [
    new OpenFile(new File([])),
    ConsoleStdout.lineBuffered((line) => postMessage(line)),
    ConsoleStdout.lineBuffered(console.error),
    new Root('/', root),
  ];
  const { port1, port2 } = new MessageChannel();
  const callbacks: (() => void)[] = [];
  port1.onmessage = () => callbacks.shift()?.();
  return {
    wasi: new WASI([], [], streams, { debug: false }),
    soon: (callback) => port2.postMessage(callbacks.push(callback)),
    crash,
  };
}

/** The worker's owner gets an `error` event. */
export function crash(error: unknown): void {
  reportError(error);
  close();
}

/** Ends after `quit`. */
export async function serveEngine(
  module: WebAssembly.Module,
  net: ArrayBuffer,
  input: Inbox,
): Promise<void> {
  const program = new Program(browserSystem());
  await program.load(module);
  const status = await program.runEngine(new Uint8Array(net), input);
  if (status) throw new Error(`the engine exited with status ${status}`);
}
