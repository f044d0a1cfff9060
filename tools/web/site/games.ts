/**
 * The site's saved games. The C code sees a folder of PGN files, which is filled from IndexedDB
 * before each request and written back after it. One transaction spans all that, so tabs take turns.
 */
import { Directory, File } from '@bjorn3/browser_wasi_shim';

/** Version 1 of the database has one store of these. */
interface Stored {
  id: string;
  pgn: Uint8Array;
  /** Milliseconds since 1970. */
  modified: number;
}

const STORE = 'games';

/** The requests that use the folder, and whether they change it. None of them ever waits. */
export const FOLDER_REQUESTS: Record<string, IDBTransactionMode> = {
  games: 'readonly',
  summaries: 'readonly',
  archive: 'readonly',
  revision: 'readonly',
  load: 'readonly',
  save: 'readwrite',
  delete: 'readwrite',
};

class DatedFile extends File {
  constructor(readonly stored: Stored) {
    super(stored.pgn);
  }

  override stat(): ReturnType<File['stat']> {
    return Object.assign(super.stat(), { mtim: BigInt(this.stored.modified) * 1_000_000n });
  }
}

export const folder = new Directory(new Map());

const openDatabase = (): Promise<IDBDatabase> =>
  new Promise((resolve, reject) => {
    const opening = indexedDB.open('marengo', 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore(STORE, { keyPath: 'id' });
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const opened = opening.result;
      // The user has cleared the site's data, or a later release wants the database.
      opened.onclose = opened.onversionchange = () => {
        opened.close();
        database = undefined;
      };
      resolve(opened);
    };
  });

let database: Promise<IDBDatabase | null> | undefined;

/** Null if the browser refuses. The folder then lasts as long as the page. */
export function connect(): Promise<IDBDatabase | null> {
  database ??= openDatabase().catch(() => null);
  return database;
}

/** The games that have been written since the last call. */
function takeWritten(): Stored[] {
  return [...folder.contents].flatMap(([name, file]) => {
    if (!name.endsWith('.pgn') || file instanceof DatedFile || !(file instanceof File)) return [];
    const stored = { id: name.replace('.pgn', ''), pgn: file.data.slice(), modified: Date.now() };
    folder.contents.set(name, new DatedFile(stored));
    return stored;
  });
}

/** Runs `work` on the folder with that game, or with all. It ends once the changes are stored. */
export async function withGames(
  id: string | undefined,
  mode: IDBTransactionMode,
  work: () => void,
): Promise<void> {
  const transaction = (await connect())?.transaction(STORE, mode, { durability: 'strict' });
  if (!transaction) {
    work();
    takeWritten();
    return;
  }
  const store = transaction.objectStore(STORE);
  const reading: IDBRequest<Stored[]> = store.getAll(id);
  return new Promise((resolve, reject) => {
    reading.onsuccess = () => {
      const games = reading.result;
      folder.contents = new Map(games.map((game) => [`${game.id}.pgn`, new DatedFile(game)]));
      work();
      for (const game of takeWritten()) store.put(game);
      for (const game of games) if (!folder.contents.has(`${game.id}.pgn`)) store.delete(game.id);
    };
    transaction.oncomplete = () => resolve();
    transaction.onabort = () => reject(transaction.error);
  });
}
