/** Lets a test read the site's saved games as files, like those of marengo-web. */
import { readdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import type { BrowserContext } from '@playwright/test';

type Games = [id: string, pgn: string][];

/** In the page. The answer to a save or a deletion waits until the test has the games. */
function watchDatabase() {
  const report = (window as unknown as { reportGames(games: Games): Promise<void> }).reportGames;
  const done = <Value>(request: IDBRequest<Value>) =>
    new Promise<Value>((resolve) =>
      request.addEventListener('success', () => resolve(request.result)),
    );
  const mirror = async () => {
    const database = await done(indexedDB.open('marengo'));
    if (database.objectStoreNames.length) {
      const games = await done(database.transaction('games').objectStore('games').getAll());
      await report(games.map(({ id, pgn }) => [id, new TextDecoder().decode(pgn)]));
    }
    database.close();
  };
  const writes = new Set<number>();
  window.Worker = class extends Worker {
    override postMessage(message: { id: number; name: string }) {
      if (['save', 'delete'].includes(message.name)) writes.add(message.id);
      super.postMessage(message);
    }
    override set onmessage(hear: (event: MessageEvent) => void) {
      let queue: Promise<unknown> = Promise.resolve();
      this.addEventListener('message', (event) => {
        queue = queue.then(() => writes.delete(event.data.id) && mirror()).then(() => hear(event));
      });
    }
  };
}

export async function mirrorGames(context: BrowserContext, folder: string) {
  await context.exposeFunction('reportGames', (games: Games) => {
    for (const name of readdirSync(folder)) rmSync(join(folder, name));
    for (const [id, pgn] of games) writeFileSync(join(folder, `${id}.pgn`), pgn);
  });
  await context.addInitScript(watchDatabase);
}
