/** The npm package's Worker. Each message, either way, is a line of the protocol. */
import { crash, serveEngine } from './browser';
import { download } from './download';
import { Inbox } from './runtime';

const input = new Inbox();
addEventListener('message', ({ data }) => input.addLine(String(data)));

Promise.all([
  download(new URL('./marengo.wasm', import.meta.url)).then(WebAssembly.compile),
  download(new URL('./marengo.net', import.meta.url)),
])
  .then(([module, net]) => serveEngine(module, net, input))
  .then(() => close(), crash);
