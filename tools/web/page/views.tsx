/** Which view an address shows, and which game it takes when it names none. */
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect } from 'preact/hooks';
import { call } from './app/api';
import { during, messageOf } from './app/notices';
import { keepAddress, redirect, route } from './app/router';
import type { Session } from './app/session';
import { addGame, openGame, restoreGame, saveLeftovers, syncGame } from './app/store';
import { useResult, useTask, visible } from './app/tasks';
import { prepareEditor } from './edit/edited';
import { Editor } from './edit/editor';
import { Library } from './files/library';
import { openLink } from './files/link';
import { openSource } from './files/open';
import { isLive, isPlayed, nodeAt, placeOf } from './game/tree';
import { sentence, titleOf } from './game/words';
import { Learn } from './learn/learn';
import { Puzzles } from './learn/puzzles';
import { Deploy } from './play/deploy';
import { createGame, deploying, FREE, lastOptions } from './play/game_options';
import { Play } from './play/play';
import { Analyse } from './study/analyse';
import { Review } from './study/review';
import { Button } from './ui/controls';

const GAME_VIEWS = { play: Play, analyse: Analyse, review: Review };
type GameView = keyof typeof GAME_VIEWS;

/** How often a game in view is compared with its file, which another browser may change. */
const SYNC_INTERVAL_MS = 500;

/** The games that this tab has last shown, and last played. */
let shown: Session | null = null;
let played: Session | null = null;
/** Whether a game has been shown since the editor was. */
let newerThanEditor = false;

const unlessDeleted = (session: Session | null): Session | null =>
  session?.deleted.peek() ? null : session;

async function latestSaved(wanted: typeof isLive): Promise<Session | null> {
  await saveLeftovers();
  const { games } = await call('games', { offset: 0, count: 8 });
  const latest = games.find((entry) => !('problem' in entry) && wanted(entry));
  return latest ? openGame(latest.id) : null;
}

async function defaultGame(view: GameView): Promise<Session> {
  if (view === 'play') {
    const options = lastOptions.value;
    const deployment = options.deployment === FREE ? '' : options.deployment;
    // With the engine as North, the game would begin, and be saved, unasked.
    const fresh = { ...options, deployment, engine: options.engine && ('south' as const) };
    return (
      unlessDeleted(played) ?? (await latestSaved(isLive)) ?? createGame(fresh, undefined, true)
    );
  }
  const known = unlessDeleted(shown) ?? (view === 'review' ? await latestSaved(() => true) : null);
  return known ?? addGame([], true);
}

/** Null after a redirect. */
async function findGame(
  view: GameView,
  [, id, place]: string[],
  abort: AbortSignal,
): Promise<Session | null> {
  const session = id ? await openGame(id) : await defaultGame(view);
  abort.throwIfAborted();
  if (!session) throw new Error('There is no such game');
  if (view === 'play' && !isPlayed(session.game)) {
    redirect('analyse', session.id);
    return null;
  }
  if (!id) keepAddress(view, session.id);
  if (place || view === 'play') session.goTo(nodeAt(session.game.root, place ?? 'Infinity'));
  return session;
}

/** Keeps the address, the title and the game itself up to date. */
function Upkeep({ view, session }: { view: GameView; session: Session }): null {
  const { node } = session.place.value;
  const version = session.version.value;
  // Browsers limit how often the address may change.
  useEffect(() => {
    document.title = `${titleOf(session.game)} · Marengo`;
    const keep = (): unknown =>
      location.hash.startsWith(`#/${view}/${session.id}`) &&
      keepAddress(view, session.id, placeOf(node));
    const timer = view === 'play' ? 0 : setTimeout(keep, 150);
    return () => {
      clearTimeout(timer);
      document.title = 'Marengo';
    };
  }, [session, view, node, version]);
  useTask(
    async (abort) => {
      while (visible.value && !abort.aborted) {
        await syncGame(session.id);
        await new Promise((resolve) => setTimeout(resolve, SYNC_INTERVAL_MS));
      }
    },
    [session, visible.value],
  );
  return null;
}

function Deleted({ session }: { session: Session }): JSX.Element {
  return (
    <div class="message stack">
      <h1>“{titleOf(session.game)}” has been deleted</h1>
      <Button primary onClick={() => restoreGame(session.id)}>
        Restore it
      </Button>
      <a href="#/games">See the saved games.</a>
    </div>
  );
}

const Problem = ({ text }: { text: string }): JSX.Element => (
  <p class="message">
    {text} <a href="#/games">See the saved games.</a>
  </p>
);

function GamePage({ view, address }: { view: GameView; address: string[] }): JSX.Element | null {
  const found = useResult(
    (abort) => during('Opening the game', findGame(view, address, abort)).catch(messageOf),
    [address],
  );
  // A game that is in view stays there while its new address is read, and so misses no input.
  const session = found ?? (shown?.id === address[1] ? shown : null);
  useLayoutEffect(() => {
    if (!session || typeof session === 'string') return;
    shown = session;
    newerThanEditor = true;
    if (view === 'play') played = session;
  }, [session, view]);
  if (!session) return null;
  if (typeof session === 'string') return <Problem text={`${session}.`} />;
  const View = session.deleted.value ? Deleted : GAME_VIEWS[view];
  return (
    <>
      <View key={session.id} session={session} />
      <Upkeep view={view} session={session} />
    </>
  );
}

function EditorPage(): JSX.Element | null {
  const ready = useResult(async () => {
    await prepareEditor(newerThanEditor ? shown : null);
    newerThanEditor = false;
    return true;
  }, []);
  return ready ? <Editor shown={shown} /> : null;
}

/** The file on the command line. */
function FilePage(): null {
  useEffect(() => {
    redirect('games');
    openSource((number) => call('file', { number }));
  }, []);
  return null;
}

/** The link gives way to the game's own address, so that Back and a reload do not open it again. */
function LinkPage({ address }: { address: string[] }): JSX.Element | null {
  const problem = useResult(
    () => during('Opening the link', openLink(address.slice(1), redirect)).catch(messageOf),
    [address],
  );
  return problem ? <Problem text={sentence(problem)} /> : null;
}

export function CurrentView(): JSX.Element {
  const address = route.value;
  const [name = '', number] = address;
  if (name === 'games') return <Library />;
  if (name === 'edit') return <EditorPage />;
  if (name === 'file') return <FilePage />;
  if (name === 'link') return <LinkPage address={address} />;
  if (name === 'learn') return <Learn key={address} asked={Number(number)} />;
  if (name === 'puzzles') return <Puzzles key={address} asked={Number(number) || 0} />;
  const view = name === 'analyse' || name === 'review' ? name : 'play';
  // Play leads back to armies that are being placed, unless a game has been played since.
  if (name === 'deploy' || (view === 'play' && !number && !played && deploying.state.peek())) {
    played = null;
    return <Deploy key={address} />;
  }
  return <GamePage view={view} address={address} />;
}
