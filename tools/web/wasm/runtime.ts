/** Runs the WebAssembly module: its threads, which take turns, and the imports of host.h. */

/** The bytes that have come on a channel, until the module reads them. */
export class Inbox {
  private readonly chunks: Uint8Array[] = [];
  private ended = false;
  onArrival?: () => void;
  onEmpty?: () => void;

  /** Null ends it. */
  add(bytes: Uint8Array | null): void {
    if (bytes) this.chunks.push(bytes);
    else this.ended = true;
    this.onArrival?.();
  }

  addLine(line: string | null): void {
    this.add(line === null ? null : new TextEncoder().encode(`${line}\n`));
  }

  /** As host_receive. */
  read(into: Uint8Array): number {
    const [first] = this.chunks;
    if (!first) return this.ended ? -1 : 0;
    const count = Math.min(first.length, into.length);
    into.set(first.subarray(0, count));
    if (count < first.length) this.chunks[0] = first.subarray(count);
    else this.chunks.shift();
    if (!this.chunks.length) this.onEmpty?.();
    return count;
  }
}

/** What differs between Node and a page. */
export interface System {
  wasi: { wasiImport: object; initialize(instance: never): void };
  /** Calls back after the input that has arrived meanwhile, and without a timer's delay. */
  soon(callback: () => void): void;
  /** Hears of a trap, after which the module is of no more use. */
  crash(error: unknown): void;
  imports?: WebAssembly.ModuleImports;
}

type Entry = 'thread_enter' | 'run_engine' | 'board_call';
type Call = Entry | 'board_create' | 'malloc' | 'free' | 'chdir' | 'stack_size' | Asyncify;
type Asyncify = `asyncify_${'start' | 'stop'}_${'unwind' | 'rewind'}`;
type Exports = Record<Call, (...values: number[]) => number> & {
  memory: WebAssembly.Memory;
  __stack_pointer: WebAssembly.Global;
};

const FRAMES_BYTES = 2 ** 20;

export class Program {
  readonly inboxes = new Map<number, Inbox>();
  exports!: Exports;
  private readonly sleepers = new Set<() => void>();
  /** Of the running thread: where its frames go, and what it has begun to wait for. */
  private frames = 0;
  private waiting?: Promise<void>;
  private resuming = false;

  constructor(private readonly system: System) {}

  async load(module: WebAssembly.Module): Promise<void> {
    const unused = WebAssembly.Module.imports(module).map(({ name }) => [name, () => 0]);
    const host = {
      ...Object.fromEntries(unused),
      wait: (milliseconds: number) => this.wait(milliseconds),
      wake: this.wake,
      start_thread: (thread: number) => queueMicrotask(() => this.run('thread_enter', thread)),
      receive: (channel: number, at: number, size: number) =>
        this.inboxes.get(channel)?.read(this.bytes(at, size)),
      ...this.system.imports,
    };
    const imports = { host, wasi_snapshot_preview1: { ...this.system.wasi.wasiImport } };
    const instance = await WebAssembly.instantiate(module, imports);
    this.exports = instance.exports as Exports;
    this.system.wasi.initialize(instance as never);
  }

  listen(channel: number, inbox: Inbox): void {
    this.inboxes.set(channel, inbox);
    inbox.onArrival = this.wake;
  }

  /** Good until the module next runs. Its pointers arrive with a sign. */
  bytes(at: number, length?: number): Uint8Array {
    return new Uint8Array(this.exports.memory.buffer, at >>> 0, length);
  }

  /** Without a length, up to the NUL. */
  text(at: number, length = this.bytes(at).indexOf(0)): string {
    return new TextDecoder().decode(this.bytes(at, length));
  }

  private allocate(size: number): number {
    const at = this.exports.malloc(size) >>> 0;
    if (!at) throw new Error('out of memory');
    return at;
  }

  /** Copies it into the module's heap, with a NUL after it. */
  put(data: string | Uint8Array): number {
    const bytes = typeof data === 'string' ? new TextEncoder().encode(data) : data;
    const at = this.allocate(bytes.length + 1);
    this.bytes(at).set(bytes);
    this.bytes(at)[bytes.length] = 0;
    return at;
  }

  private readonly wake = (): void => {
    for (const sleeper of this.sleepers) sleeper();
  };

  private sleep(milliseconds: number): Promise<void> {
    return new Promise((resolve) => {
      if (!milliseconds) return this.system.soon(resolve);
      const sleeper = (): void => {
        clearTimeout(timer);
        this.sleepers.delete(sleeper);
        resolve();
      };
      const timer = setTimeout(sleeper, milliseconds);
      this.sleepers.add(sleeper);
    });
  }

  /** The module calls it twice: to unwind the thread, and when it has been rewound. */
  private wait(milliseconds: number): void {
    if (this.resuming) {
      this.resuming = false;
      this.exports.asyncify_stop_rewind();
    } else {
      this.waiting = this.sleep(milliseconds);
      this.exports.asyncify_start_unwind(this.frames);
    }
  }

  private async thread(entry: Entry, values: number[]): Promise<number> {
    const { exports } = this;
    const stack = exports.__stack_pointer;
    const [idle, size] = [stack.value, exports.stack_size()];
    const frames = this.allocate(size);
    // Asyncify's header: where the frames have come to, and where they must end.
    new Uint32Array(exports.memory.buffer, frames, 2).set([frames + 8, frames + FRAMES_BYTES]);
    for (let top = frames + size; ; ) {
      [this.frames, stack.value] = [frames, top];
      const result = exports[entry](...values);
      const { waiting } = this;
      [top, stack.value, this.waiting] = [stack.value, idle, undefined];
      if (!waiting) {
        exports.free(frames);
        this.wake();
        return result;
      }
      exports.asyncify_stop_unwind();
      await waiting;
      this.resuming = true;
      exports.asyncify_start_rewind(frames);
    }
  }

  /** Starts a thread, which runs at once until it first waits. After a crash it never ends. */
  run(entry: Entry, ...values: number[]): Promise<number> {
    return new Promise((resolve) => this.thread(entry, values).then(resolve, this.system.crash));
  }

  /** Runs the engine's main, and gives its exit status. */
  runEngine(net: Uint8Array, input: Inbox, words: string[] = []): Promise<number> {
    const pointers = Uint32Array.from([...['marengo', ...words].map((word) => this.put(word)), 0]);
    const list = this.put(new Uint8Array(pointers.buffer));
    this.listen(0, input);
    return this.run('run_engine', this.put(net), net.length, words.length + 1, list);
  }
}
