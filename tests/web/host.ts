/** A static host with no headers to speak of, which serves a folder under /some/where/. */
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';

const BASE = '/some/where/';

export class Host {
  readonly asked: string[] = [];
  /** Holds a file back for as long as it takes. */
  delay = async (_name: string): Promise<unknown> => null;
  private port = 0;
  private readonly server = createServer(async (request, response) => {
    const path = new URL(request.url ?? '', this.address).pathname;
    const name = path.slice(BASE.length) || 'index.html';
    this.asked.push(`${request.method} ${name}`);
    await this.delay(name);
    const bytes = await readFile(join(this.folder, name)).catch(() => null);
    const type = { html: 'text/html', js: 'text/javascript' }[name.split('.').at(-1) ?? ''];
    response.writeHead(bytes && path.startsWith(BASE) ? 200 : 404, {
      'Content-Type': type ?? 'application/octet-stream',
    });
    response.end(bytes);
  });

  constructor(public folder: string) {}

  get address() {
    return `http://127.0.0.1:${this.port}${BASE}`;
  }

  async start() {
    await once(this.server.listen(this.port, '127.0.0.1'), 'listening');
    this.port = (this.server.address() as AddressInfo).port;
    return this;
  }

  stop() {
    this.server.close();
    this.server.closeAllConnections();
  }
}
