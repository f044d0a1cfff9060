/**
 * Keeps games. A change goes to the browser's storage at once, and from there to the server, so a
 * reload or a killed server loses nothing. A draft is a game that is saved at its first change.
 */
import { type Game, type GameRecord, gameOf, merge, recordOf } from '../game/tree';
import { call } from './api';
import { messageOf, notify, report } from './notices';
import { Session } from './session';
import { readStored, writeStored } from './settings';

const UNSAVED = 'v1:unsaved:';
const DRAFT = 'v1:draft:';
const SAVE_DELAY_MS = 60;

interface Unsaved {
  revision: string;
  game: GameRecord;
}

const tabs = new BroadcastChannel('games');

class StoredGame {
  readonly session: Session;
  private changes = 0;
  private saved = 0;
  private saving = false;

  constructor(
    private readonly id: string,
    game: Game,
    private revision: string,
  ) {
    this.session = new Session(game, id);
    this.session.onChange = () => this.save();
  }

  private unsaved(): Unsaved {
    return { revision: this.revision, game: recordOf(this.session.game) };
  }

  async save(): Promise<void> {
    this.changes++;
    writeStored(localStorage, UNSAVED + this.id, this.unsaved());
    if (this.saving) return;
    this.saving = true;
    try {
      // Saving a long game would compete with drawing the change.
      if (this.revision) await new Promise((resolve) => setTimeout(resolve, SAVE_DELAY_MS));
      while (this.saved !== this.changes) await this.send();
      localStorage.removeItem(UNSAVED + this.id);
      sessionStorage.removeItem(DRAFT + this.id);
      tabs.postMessage(this.id);
    } catch (error) {
      notify(`The game is kept only in this browser: ${messageOf(error)}`);
    }
    this.saving = false;
  }

  /** If another tab has saved first, the two games are merged, and sent again. */
  private async send(): Promise<void> {
    const { id, changes } = this;
    const { revision } = await call('save', { id, ...this.unsaved() });
    if (revision) {
      this.revision = revision;
      this.saved = changes;
      return;
    }
    const stored = await call('load', { id });
    this.revision = stored.revision;
    if (!stored.game) return;
    const game = gameOf(stored.game);
    const ours = this.session.game;
    merge(game.root, ours.root);
    this.session.replace(game.result === '*' ? { ...ours, root: game.root } : game);
  }

  async refresh(): Promise<void> {
    const { id, changes } = this;
    const { game, revision } = await call('load', { id });
    if (!game || revision === this.revision || this.saved !== changes || this.changes !== changes)
      return;
    this.revision = revision;
    this.session.replace(gameOf(game));
  }
}

const opened = new Map<string, Promise<StoredGame | null>>();

async function load(id: string): Promise<StoredGame | null> {
  const unsaved = readStored<Unsaved>(localStorage, UNSAVED + id);
  if (unsaved) {
    const stored = new StoredGame(id, gameOf(await call('replay', unsaved)), unsaved.revision);
    await stored.save();
    return stored;
  }
  const { game, revision } = await call('load', { id });
  if (game) return new StoredGame(id, gameOf(game), revision);
  const draft = readStored<GameRecord>(sessionStorage, DRAFT + id);
  return draft && new StoredGame(id, gameOf(await call('replay', { game: draft })), '');
}

/** Null if there is no such game. */
export async function openGame(id: string): Promise<Session | null> {
  const game = opened.get(id) ?? load(id);
  opened.set(id, game);
  game.catch(() => opened.delete(id));
  return (await game)?.session ?? null;
}

const idOf = (bytes: Uint8Array): string =>
  [...bytes.slice(0, 8)].map((byte) => byte.toString(16).padStart(2, '0')).join('');

export async function addGame(
  record: GameRecord,
  { draft = false, id = idOf(crypto.getRandomValues(new Uint8Array(8))) } = {},
): Promise<Session> {
  const stored = new StoredGame(id, gameOf(await call('replay', { game: record })), '');
  opened.set(id, Promise.resolve(stored));
  if (draft) writeStored(sessionStorage, DRAFT + id, record);
  else await stored.save();
  return stored.session;
}

/** A game from a file gets its id from its contents, so that it is kept once while unchanged. */
export async function importGame(record: GameRecord): Promise<Session> {
  const turns = JSON.stringify(record.turns);
  const digest = await crypto.subtle.digest(
    'SHA-256',
    new TextEncoder().encode(JSON.stringify(record)),
  );
  const id = idOf(new Uint8Array(digest));
  const known = await openGame(id);
  if (!known) return addGame(record, { id });
  const unchanged =
    JSON.stringify(recordOf(known.game).turns) === turns && known.game.result === record.result;
  return unchanged ? known : addGame(record);
}

export async function deleteGame(id: string): Promise<void> {
  await call('delete', { id });
  localStorage.removeItem(UNSAVED + id);
  opened.delete(id);
}

/** Sends the server what an earlier visit could not. */
export async function saveLeftovers(): Promise<void> {
  const keys = Object.keys(localStorage).filter((key) => key.startsWith(UNSAVED));
  await Promise.all(keys.map((key) => openGame(key.slice(UNSAVED.length)).catch(report)));
}

tabs.onmessage = ({ data: id }) => {
  opened
    .get(id)
    ?.then((game) => (game ? game.refresh() : void opened.delete(id)))
    .catch(report);
};
