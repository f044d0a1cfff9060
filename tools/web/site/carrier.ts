/** Carries the page's requests to a worker, as page/app/server.ts does to marengo-web. */
import { gamesAreKept } from '../page/app/storage';
import { Refusal } from '../page/app/trouble';
import { download } from '../wasm/download';
import type { ToPage, ToWorker } from './messages';

/** From build.js: the workers' script, and the names of the two downloads. */
declare const SITE: Record<'worker' | 'module' | 'net', string>;

export const onServer: boolean = false;

const ENGINE_REQUESTS = ['threats', 'deploy', 'search', 'review'];

/** Downloads the file once, or again after a failure. */
function once(name: string, what: string): () => Promise<ArrayBuffer> {
  let bytes: Promise<ArrayBuffer> | undefined;
  return () => {
    bytes ??= download(name).catch(() => {
      bytes = undefined;
      throw new Refusal(`${what} could not be downloaded. Check the connection, and reload`);
    });
    return bytes;
  };
}

const moduleBytes = once(SITE.module, 'The board');
const netBytes = once(SITE.net, 'The engine’s net');
const script = URL.createObjectURL(new Blob([SITE.worker], { type: 'text/javascript' }));

class Connection {
  readonly listeners = new Map<number, (message: ToPage | Error) => void>();
  private readonly worker = new Worker(script);
  hasNet = false;

  constructor(module: ArrayBuffer) {
    this.post({ kind: 'board', module });
    this.worker.onmessage = ({ data }: MessageEvent<ToPage>) => {
      if (data.kind === 'unkept') gamesAreKept.value = false;
      else this.listeners.get(data.id)?.(data);
    };
    // The next request starts another.
    this.worker.onerror = ({ message }) => {
      this.worker.terminate();
      connection = undefined;
      for (const listen of this.listeners.values())
        listen(new Refusal(`the board’s program has failed: ${message}`));
    };
  }

  post(message: ToWorker): void {
    this.worker.postMessage(message);
  }
}

let connection: Connection | undefined;
let requests = 0;

async function connect(needsNet: boolean): Promise<Connection> {
  const module = await moduleBytes();
  const net = needsNet && (await netBytes());
  connection ??= new Connection(module);
  if (net && !connection.hasNet) connection.post({ kind: 'net', net });
  connection.hasNet ||= needsNet;
  return connection;
}

export async function send(
  name: string,
  body: string | ArrayBuffer,
  abort?: AbortSignal,
): Promise<Response> {
  const line = await connect(ENGINE_REQUESTS.includes(name));
  abort?.throwIfAborted();
  const id = ++requests;
  return new Promise((resolve, reject) => {
    let events: ReadableStreamDefaultController | undefined;
    const cancel = (): void => listen(abort?.reason);
    const forget = (): void => {
      line.listeners.delete(id);
      line.post({ kind: 'abort', id });
      abort?.removeEventListener('abort', cancel);
    };
    const openStream = (): Response =>
      new Response(
        new ReadableStream({
          start(controller) {
            events = controller;
          },
          cancel: forget,
        }),
        { headers: { 'Content-Type': 'text/event-stream' } },
      );
    function listen(message: ToPage | Error): void {
      if (message instanceof Error) {
        forget();
        events?.error(message);
        reject(message);
      } else if (message.kind === 'answer') resolve(new Response(message.text));
      else if (message.kind === 'events') {
        if (!events) resolve(openStream());
        events?.enqueue(new TextEncoder().encode(message.text));
      } else {
        forget();
        events?.close();
      }
    }
    line.listeners.set(id, listen);
    abort?.addEventListener('abort', cancel);
    line.post({ kind: 'request', id, name, body });
    if (name === 'save') askToPersist();
  });
}

let asked = false;

/** Or else a browser that is short of space may drop the games. */
function askToPersist(): void {
  if (!asked) navigator.storage?.persist?.().catch(() => {});
  asked = true;
}

// The net waits for the module, so that the board is usable the sooner. The service worker then
// finds both in the browser's cache. Without one the site still works, though only online.
moduleBytes()
  .then(netBytes)
  .then(() => navigator.serviceWorker.register('offline.js'))
  .catch(() => {});

// Nothing else is drawn until the rules have answered.
send('engine', '{}').catch((error) => document.body.append(`${error.message}.`));
