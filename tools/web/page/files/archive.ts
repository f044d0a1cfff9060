/** All the saved games as one PGN, out and in. */
import { call, openBytes, splitBytes } from '../app/api';
import { during, notify } from '../app/notices';
import { restoreGame } from '../app/store';
import { gameOf } from '../game/tree';
import { count } from '../game/words';
import { download } from './download';
import { importGame, reconcile } from './import';
import { readBlob } from './open';

const leftOut = (unreadable: number): string =>
  unreadable ? `. Left out as unreadable: ${count(unreadable, 'game')}` : '';

export async function exportAll(): Promise<void> {
  const { text, unreadable } = await during('Exporting the games', call('archive', {}));
  download('marengo-games.pgn', text);
  notify(`Exported the games${leftOut(unreadable)}`);
}

async function importAll(blob: Blob): Promise<void> {
  let { texts, unreadable } = await splitBytes(await readBlob(blob));
  let [known, differing, added] = [0, 0, 0];
  for (const text of texts) {
    const opened = await openBytes(await readBlob(new Blob([text])), 1).catch(() => null);
    if (!opened || !('game' in opened)) {
      unreadable++;
      continue;
    }
    const before = known;
    const { id } = await importGame(gameOf(opened.game), (...meeting) => {
      known++;
      if (!reconcile(...meeting)) differing++;
    });
    if (known > before) continue;
    added++;
    // Even a bare position, which is otherwise a draft until it changes.
    await restoreGame(id);
  }
  notify(
    `Imported ${count(added, 'new game')}` +
      (known ? `; you had ${known} already` : '') +
      (differing ? `. Your copies of ${differing} differ, and stay: open the file to merge` : '') +
      leftOut(unreadable),
  );
}

export const importArchive = (blob: Blob): Promise<void> =>
  during('Importing the games', importAll(blob));
