/** Which view an address shows, and which game it takes when it names none. */
import type { JSX } from 'preact';
import { useEffect, useLayoutEffect } from 'preact/hooks';
import { call } from './app/api';
import { messageOf } from './app/notices';
import { keepAddress, redirect, route } from './app/router';
import { ruleTags, type Session } from './app/session';
import { addGame, openGame, saveLeftovers } from './app/store';
import { useResult } from './app/tasks';
import { Editor, isEditorEmpty, loadEditor } from './edit/editor';
import { Library } from './files/library';
import { openSource } from './files/open';
import { nodeAt, placeOf, recordOf } from './game/tree';
import { titleOf } from './game/words';
import { Learn } from './learn/learn';
import { Puzzles } from './learn/puzzles';
import { Deploy } from './play/deploy';
import {
  createGame,
  FREE,
  isLive,
  isPlayed,
  lastOptions,
  withoutPlayerTypes,
} from './play/game_options';
import { Play } from './play/play';
import { Analyse } from './study/analyse';
import { Review } from './study/review';

const GAME_VIEWS = { play: Play, analyse: Analyse, review: Review };
type GameView = keyof typeof GAME_VIEWS;

/** The games that this tab has last shown, and last played. */
let shown: Session | null = null;
let played: Session | null = null;
/** Whether a game has been shown since the editor was. */
let newerThanEditor = false;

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
    return played ?? (await latestSaved(isLive)) ?? createGame(fresh, undefined, true);
  }
  const known = shown ?? (view === 'review' ? await latestSaved(() => true) : null);
  return known ?? addGame({ tags: [], result: '*', turns: [] }, { draft: true });
}

/** A game in progress is studied in a copy, which cannot change the game. */
async function copyOf({ game, place }: Session): Promise<Session> {
  const copy = await addGame(
    { ...recordOf(game), tags: withoutPlayerTypes(game.tags) },
    { draft: true },
  );
  copy.goTo(nodeAt(copy.game.root, placeOf(place.peek().node)));
  return copy;
}

/** Null after a redirect. */
async function findGame(view: GameView, id?: string, place?: string): Promise<Session | null> {
  let session = id ? await openGame(id) : await defaultGame(view);
  if (!session) throw new Error('There is no such game');
  if (view !== 'play' && isLive(session.game)) session = await copyOf(session);
  const fitting = view === 'play' && !isPlayed(session.game) ? 'analyse' : view;
  if (session.id !== id || fitting !== view) {
    redirect(fitting, session.id, ...(place ? [place] : []));
    return null;
  }
  if (place || view === 'play') session.goTo(nodeAt(session.game.root, place ?? 'Infinity'));
  return session;
}

function Address({ view, session }: { view: GameView; session: Session }): null {
  const { node } = session.place.value;
  const version = session.version.value;
  // Browsers limit how often the address may change.
  useEffect(() => {
    document.title = `${titleOf(session.game)} · Marengo`;
    const keep = (): unknown =>
      location.hash.startsWith(`#/${view}/${session.id}`) &&
      keepAddress(view, session.id, placeOf(node));
    const timer = view === 'play' ? 0 : setTimeout(keep, 150);
    return () => clearTimeout(timer);
  }, [node, version]);
  return null;
}

function GamePage({ view, address }: { view: GameView; address: string[] }): JSX.Element | null {
  const session = useResult(
    () => findGame(view, address[1], address[2]).catch(messageOf),
    [address],
  );
  useLayoutEffect(() => {
    if (!session || typeof session === 'string') return;
    shown = session;
    newerThanEditor = true;
    if (view === 'play') played = session;
  }, [session]);
  if (!session) return null;
  if (typeof session === 'string')
    return (
      <p class="message">
        {session}. <a href="#/games">See the saved games.</a>
      </p>
    );
  const View = GAME_VIEWS[view];
  return (
    <>
      <View key={session.id} session={session} />
      <Address view={view} session={session} />
    </>
  );
}

function EditorPage(): JSX.Element | null {
  const ready = useResult(async () => {
    if (shown && newerThanEditor)
      loadEditor(shown.game.terrain, shown.place.peek().frame, ruleTags(shown.game));
    else if (isEditorEmpty()) {
      const game = await call('deployment', { tags: [] });
      loadEditor(game.terrain, game.start, ruleTags(game));
    }
    newerThanEditor = false;
    return true;
  }, []);
  return ready ? <Editor /> : null;
}

/** The file on the command line. */
function FilePage(): null {
  useEffect(() => {
    redirect('games');
    openSource((number) => call('file', { number }));
  }, []);
  return null;
}

function forgetGame(id: string): void {
  if (shown?.id === id) shown = null;
  if (played?.id === id) played = null;
}

export function CurrentView(): JSX.Element {
  const address = route.value;
  const [name = '', number] = address;
  if (name === 'games') return <Library onDelete={forgetGame} />;
  if (name === 'edit') return <EditorPage />;
  if (name === 'deploy') return <Deploy key={address} />;
  if (name === 'file') return <FilePage />;
  if (name === 'learn') return <Learn key={address} asked={Number(number)} />;
  if (name === 'puzzles') return <Puzzles key={address} asked={Number(number) || 0} />;
  return (
    <GamePage view={name === 'analyse' || name === 'review' ? name : 'play'} address={address} />
  );
}
