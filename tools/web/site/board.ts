/** The worker that stands in for marengo-web. It answers requests, and starts the engines. */
import { browserSystem } from '../wasm/browser';
import { Inbox, Program } from '../wasm/runtime';
import { connect, FOLDER_REQUESTS, folder, withGames } from './games';
import type { ToPage, ToWorker } from './messages';

const tell = (message: ToPage): void => postMessage(message);

export class Board {
  /** The page holds back requests for an engine until it has sent this. */
  net = new ArrayBuffer(0);
  private module!: WebAssembly.Module;
  private readonly app: Promise<number>;
  private readonly listeners = new Map<number, (message: ToPage) => void>();
  private readonly engines = new Map<number, Worker>();
  private channels = 0;
  private readonly program: Program = new Program({
    ...browserSystem(new Map([['games', folder]])),
    imports: {
      start_engine: () => this.startEngine(),
      send: (channel: number, at: number, length: number) =>
        this.engines.get(channel)?.postMessage(this.program.text(at, length)),
      close: (channel: number) => {
        this.engines.get(channel)?.terminate();
        this.engines.delete(channel);
        this.program.inboxes.delete(channel);
      },
      reply: (id: number, events: number, at: number, length: number) => {
        const text = this.program.text(at, length);
        this.listeners.get(id)?.({ kind: events ? 'events' : 'answer', id, text });
        return this.listeners.has(id);
      },
    },
  });

  constructor(bytes: ArrayBuffer) {
    this.app = this.load(bytes);
  }

  private async load(bytes: ArrayBuffer): Promise<number> {
    const connecting = connect();
    this.module = await WebAssembly.compile(bytes);
    await this.program.load(this.module);
    if (!(await connecting)) tell({ kind: 'unkept' });
    return this.program.exports.board_create(this.program.put('/games'));
  }

  private startEngine(): number {
    const [engine, output] = [new Worker(location.href), new Inbox()];
    engine.postMessage({ kind: 'engine', module: this.module, net: this.net } satisfies ToWorker);
    engine.onmessage = ({ data }) => output.addLine(data);
    engine.onerror = (event) => {
      event.preventDefault();
      output.add(null);
    };
    this.engines.set(++this.channels, engine);
    this.program.listen(this.channels, output);
    return this.channels;
  }

  private async call(app: number, id: number, name: string, body: Uint8Array): Promise<void> {
    const { program } = this;
    const pointers = [program.put(name), program.put(body)];
    await program.run('board_call', app, id, ...pointers, body.length);
    for (const pointer of pointers) program.exports.free(pointer);
  }

  async answer(id: number, name: string, body: string | ArrayBuffer): Promise<void> {
    const bytes = typeof body === 'string' ? new TextEncoder().encode(body) : new Uint8Array(body);
    const mode = FOLDER_REQUESTS[name];
    // A save is not answered until it is stored.
    const held: ToPage[] = [];
    this.listeners.set(id, mode ? (message) => held.push(message) : tell);
    const app = await this.app;
    const call = (): Promise<void> => this.call(app, id, name, bytes);
    if (mode)
      await withGames(JSON.parse(String(body)).id, mode, call).then(
        () => held.forEach(tell),
        (cause) => {
          const error = `the browser’s storage fails (${cause?.name ?? 'aborted'})`;
          tell({ kind: 'answer', id, text: JSON.stringify({ error }) });
        },
      );
    else await call();
    this.abort(id);
    tell({ kind: 'end', id });
  }

  abort(id: number): void {
    this.listeners.delete(id);
  }
}
