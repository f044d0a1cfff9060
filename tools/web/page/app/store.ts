/**
 * Keeps games. A change goes to the browser's storage at once, and from there to the server, so a
 * reload or a killed server loses nothing. A draft is a game that is saved at its first change.
 */
import { effect, signal, untracked } from '@preact/signals';
import { merge } from '../game/changes';
import {
  type Game,
  type GameRecord,
  gameOf,
  lastOf,
  lineFrom,
  recordOf,
  setTag,
  startsWith,
} from '../game/tree';
import { titleOf } from '../game/words';
import { call } from './api';
import { alarm, messageOf, notify, report } from './notices';
import { type Pending, Session } from './session';
import { browserStore, channel, gamesAreKept, tabStore } from './storage';
import { outage } from './transport';

const UNSAVED = 'unsaved:';
const DRAFT = 'draft:';
const SAVE_DELAY_MS = 60;

/** It travels with a game's PGN, so that the file leads back to the saved game. */
export const ID_TAG = 'GameId';

interface Unsaved {
  revision: string;
  game: GameRecord;
  pending?: Pending[];
}

/** Grows whenever a tab of this browser saves or deletes a game. */
export const libraryVersion = signal(0);

/** By the ids of games: why each is not saved, and whether only this page has its changes. */
const failures = signal<Record<string, string>>({});
const exposed = signal<Record<string, boolean>>({});
const isExposed = (): boolean => Object.values(exposed.value).includes(true);

effect(() => {
  const trouble = outage.value || Object.values(failures.value).find(Boolean);
  const whereabouts = isExposed()
    ? 'Keep this tab open: the browser will not store your last changes.'
    : 'This browser keeps your changes until then.';
  const unkept = gamesAreKept.value
    ? ''
    : 'This browser will not keep your games. Export them under Games before you close the tab.';
  alarm.value = trouble ? `${trouble} ${whereabouts}` : unkept;
});

addEventListener('beforeunload', (event) => {
  if (alarm.value && isExposed()) event.preventDefault();
});

const tellTabs = channel('games', (id) => {
  libraryVersion.value++;
  syncGame(id);
});

function announce(id: string): void {
  libraryVersion.value++;
  tellTabs(id);
}

const mainActions = (game: Game): string[] => lineFrom(game.root).flatMap(({ actions }) => actions);

/** Whether one game's main line holds all of the other's. */
export const continues = (game: Game, other: Game): boolean =>
  startsWith(mainActions(game), mainActions(other));

/** A record with its text, by which two are compared. */
function copyOf(game: Game): { record: GameRecord; text: string } {
  const record = recordOf(game);
  return { record, text: JSON.stringify(record) };
}

class StoredGame {
  readonly session: Session;
  private ours: ReturnType<typeof copyOf>;
  /** The game as it is saved, or as its draft began; null if that is not known. */
  private base: typeof this.ours | null;
  private inBrowser = false;
  private queue = Promise.resolve();
  private timer = 0;

  constructor(
    private readonly id: string,
    game: Game,
    private revision: string,
  ) {
    const session = new Session(game, id);
    this.session = session;
    this.ours = copyOf(game);
    this.base = this.ours;
    session.onChange = () => {
      this.ours = copyOf(session.game);
      this.keep();
      // Saving a long game would compete with drawing the change.
      this.timer ||= window.setTimeout(() => this.sync(), this.revision ? SAVE_DELAY_MS : 0);
    };
    effect(() => void (outage.value && session.waiting.value && untracked(() => this.keep())));
    addEventListener('pagehide', () => session.waiting.value.length && this.keep());
  }

  private get changed(): boolean {
    return this.ours.text !== this.base?.text;
  }

  /** Has the browser hold what the server lacks, and nothing else. */
  private keep(): void {
    const { id, revision, session } = this;
    const pending = session.pending();
    // Without a database a save is only in memory, and this copy is the game's one chance.
    const fleeting = !gamesAreKept.peek() && !!revision;
    const needed = (this.changed || pending.length > 0 || fleeting) && !session.deleted.peek();
    const unsaved: Unsaved = {
      revision: fleeting ? '' : revision,
      game: this.ours.record,
      pending,
    };
    const refused = needed && !browserStore.write(UNSAVED + id, unsaved);
    if (!needed && this.inBrowser) browserStore.remove(UNSAVED + id);
    this.inBrowser = needed;
    if (refused !== !!exposed.peek()[id]) exposed.value = { ...exposed.peek(), [id]: refused };
  }

  /** Saves it, changed or not. */
  save(): Promise<void> {
    if (this.session.deleted.value) this.revision = '';
    this.session.deleted.value = false;
    this.base = null;
    this.keep();
    return this.sync();
  }

  /** Takes the changes that were saved elsewhere, and sends those made here. */
  sync(): Promise<void> {
    clearTimeout(this.timer);
    this.timer = 0;
    this.queue = this.queue.then(async () => {
      const failure = await this.exchange().then(
        () => '',
        (error) => `“${titleOf(this.session.game)}” cannot be saved: ${messageOf(error)}.`,
      );
      if (failure !== (failures.value[this.id] ?? ''))
        failures.value = { ...failures.value, [this.id]: failure };
      if (this.inBrowser && !failure) this.keep();
    });
    return this.queue;
  }

  private async exchange(): Promise<void> {
    const { id, session } = this;
    do {
      const { revision, deleted } = await call('revision', { id });
      session.deleted.value = deleted && !!this.revision;
      if (session.deleted.value) return;
      if (revision && revision !== this.revision) await this.receive();
      // A game whose whole folder has gone was not deleted on purpose.
      if (this.changed || (this.revision && !revision)) await this.send();
    } while (this.changed);
  }

  /** It saves nothing if another save has come first. */
  private async send(): Promise<void> {
    const { id, ours } = this;
    const { revision } = await call('save', { id, revision: this.revision, game: ours.record });
    if (!revision) return;
    [this.revision, this.base] = [revision, ours];
    this.keep();
    tabStore.remove(DRAFT + id);
    announce(id);
  }

  private async receive(): Promise<void> {
    const stored = await call('load', { id: this.id });
    if (!stored.game) return;
    const [game, ours] = [gameOf(stored.game), this.session.game];
    const theirs = copyOf(game);
    if (this.changed) {
      merge(game, ours, this.base?.record.tags ?? []);
      if (!continues(game, ours))
        notify(
          `The game has gone on elsewhere, and is at turn ${lastOf(game.root).frame.turn}. ` +
            'What was played here is kept as a variation, which Analyse shows',
        );
    }
    [this.revision, this.base] = [stored.revision, theirs];
    if (copyOf(game).text !== this.ours.text) this.session.replace('a change made elsewhere', game);
  }
}

const opened = new Map<string, Promise<StoredGame | null>>();

const replay = async (game: GameRecord): Promise<Game> => gameOf(await call('replay', { game }));

async function load(id: string): Promise<StoredGame | null> {
  const unsaved = browserStore.read<Unsaved>(UNSAVED + id);
  if (unsaved) {
    const stored = new StoredGame(id, await replay(unsaved.game), unsaved.revision);
    await stored.session.resume(unsaved.pending ?? []);
    await stored.save();
    return stored;
  }
  const { game, revision } = await call('load', { id });
  if (game) return new StoredGame(id, gameOf(game), revision);
  const draft = tabStore.read<GameRecord>(DRAFT + id);
  return draft && new StoredGame(id, await replay(draft), '');
}

/** Null if there is no such game. */
export async function openGame(id: string): Promise<Session | null> {
  const loading = opened.get(id) ?? load(id);
  opened.set(id, loading);
  let stored = null;
  try {
    stored = await loading;
  } finally {
    if (!stored && opened.get(id) === loading) opened.delete(id);
  }
  return stored?.session ?? null;
}

const storedGame = (id: string): Promise<StoredGame | null> | undefined =>
  opened.get(id)?.catch(() => null);

/** Brings an open game and its file up to date with each other. */
export const syncGame = async (id: string): Promise<void> => (await storedGame(id))?.sync();

/** Saves a deleted game again. */
export const restoreGame = async (id: string): Promise<void> => (await storedGame(id))?.save();

export const idOf = (bytes: Uint8Array): string =>
  [...bytes.slice(0, 8)].map((byte) => byte.toString(16).padStart(2, '0')).join('');

export async function storeGame(id: string, game: Game, draft: boolean): Promise<Session> {
  const stored = new StoredGame(id, game, '');
  opened.set(id, Promise.resolve(stored));
  if (draft) tabStore.write(DRAFT + id, recordOf(game));
  else await stored.save();
  return stored.session;
}

/** A game without turns. */
export async function addGame(tags: GameRecord['tags'], draft: boolean): Promise<Session> {
  const id = idOf(crypto.getRandomValues(new Uint8Array(8)));
  const game = await replay({ tags, result: '*', turns: [] });
  setTag(game, ID_TAG, id);
  return storeGame(id, game, draft);
}

/** Returns whether `restoreGame` can bring it back, which it cannot if the file was unreadable. */
export async function deleteGame(id: string): Promise<boolean> {
  const session = await openGame(id).catch(() => null);
  await syncGame(id);
  await call('delete', { id });
  await syncGame(id);
  announce(id);
  return !!session;
}

/** Sends the server what an earlier visit could not, and what this one has yet to. */
export async function saveLeftovers(): Promise<void> {
  const save = (id: string): Promise<unknown> => (opened.has(id) ? syncGame(id) : openGame(id));
  await Promise.all(browserStore.namesAfter(UNSAVED).map((id) => save(id).catch(report)));
}
