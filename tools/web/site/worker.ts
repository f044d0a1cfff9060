/** The script of all the site's workers. The first message says which one this is. */
import { crash, serveEngine } from '../wasm/browser';
import { Inbox } from '../wasm/runtime';
import { Board } from './board';
import type { ToWorker } from './messages';

const input = new Inbox();
let board: Board;

addEventListener('message', ({ data }: MessageEvent<ToWorker | string>) => {
  if (typeof data === 'string') input.add(new TextEncoder().encode(data));
  else if (data.kind === 'engine')
    serveEngine(data.module, data.net, input).then(() => postMessage(null), crash);
  else if (data.kind === 'board') board = new Board(data.module);
  else if (data.kind === 'net') board.net = data.net;
  else if (data.kind === 'abort') board.abort(data.id);
  else board.answer(data.id, data.name, data.body).catch(crash);
});
