/** Makes an opened game one of the saved games, once. */
import { notify } from '../app/notices';
import type { Session } from '../app/session';
import { continues, ID_TAG, idOf, openGame, restoreGame, storeGame, syncGame } from '../app/store';
import { merge } from '../game/changes';
import {
  type Game,
  gameOf,
  isFinished,
  lineFrom,
  recordOf,
  replayedOf,
  ruleTags,
  tagOf,
} from '../game/tree';

async function digestOf(game: Game): Promise<string> {
  const text = new TextEncoder().encode(JSON.stringify(recordOf(game)));
  if (crypto.subtle) return idOf(new Uint8Array(await crypto.subtle.digest('SHA-256', text)));
  // A site on plain HTTP has no SHA-256, and gets FNV-1a.
  let hash = 0xcbf29ce484222325n;
  for (const byte of text) hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * 0x100000001b3n);
  return hash.toString(16).padStart(16, '0');
}

const startOf = (game: Game): string => [game.root.frame.kfen, ruleTags(game)].join();

/** The turns and their notes, in whatever order those were added. */
function playOf(game: Game): string {
  const sorted = (_: string, value: unknown): unknown =>
    value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value;
  return JSON.stringify({ ...recordOf(game), tags: null }, sorted);
}

/** A position in the middle of a turn comes with that turn's actions. */
export const isPosition = (game: Game): boolean =>
  !lineFrom(game.root.children[0]).some(isFinished);

/** Only a later state of the game changes the saved one unasked. False if the two differ. */
export function reconcile(session: Session, file: Game, named: boolean): boolean {
  const saved = session.game;
  const merged = (): Game => {
    const game = gameOf(replayedOf(session.game));
    merge(game, file, file.tags);
    return game;
  };
  const add = (): void => session.replace('the additions from the file', merged());
  const later = continues(file, saved) && (!continues(saved, file) || saved.result === '*');
  if (playOf(merged()) === playOf(saved)) {
    if (playOf(file) !== playOf(saved))
      notify('You have this game already. This is your copy, which has more than the file');
  } else if (named && later) {
    add();
    notify('Your copy of this game now has what the file adds to it');
  } else {
    notify('This is your copy of the game, and the file differs from it', {
      'Merge the file': add,
    });
    return false;
  }
  return true;
}

/** A file leads to the game that its tag names, or else to the one that it gave before. */
export async function importGame(
  file: Game,
  meet: (...meeting: Parameters<typeof reconcile>) => unknown = reconcile,
): Promise<Session> {
  const named = /^[0-9a-f]{16}$/.exec(tagOf(file, ID_TAG));
  let id = '';
  for (id of [...(named ?? []), await digestOf(file)]) {
    const known = await openGame(id);
    if (!known) break;
    await syncGame(id);
    if (startOf(known.game) !== startOf(file)) continue;
    if (known.deleted.value) {
      known.replace('the opening of the file', file);
      await restoreGame(id);
    } else meet(known, file, id === named?.[0]);
    return known;
  }
  return storeGame(id, file, isPosition(file));
}
