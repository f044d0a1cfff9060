/** Opens whatever the server can read: a chosen or dropped file, or pasted text. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { MAX_FILE_SIZE, type Opened, openBytes, type Summary, type Unreadable } from '../app/api';
import { closeDialog, during, notify, openDialog, report } from '../app/notices';
import { go } from '../app/router';
import type { Session } from '../app/session';
import { type Game, gameOf, isLive, lastOf, placeOf, tagOf } from '../game/tree';
import { count, resultText, titleOf } from '../game/words';
import { importGame, isPosition } from './import';

const GAMES_SHOWN = 200;

/** Reads the game with that number, or for 0 whatever there is. */
type Source = (number: number) => Promise<Opened>;

export const summaryText = (game: Summary): string =>
  [resultText(game.result), count(game.length, 'turn'), tagOf(game, 'Date')]
    .filter(Boolean)
    .join(' · ');

const folded = (text: string): string => text.normalize('NFD').replace(/\p{M}/gu, '').toLowerCase();

/** Whether the text has each word of the query, in any case and with or without accents. */
export const matches = (text: string, query: string): boolean =>
  folded(query)
    .split(/\s+/)
    .every((word) => folded(text).includes(word));

function Chooser({
  games,
  source,
}: {
  games: (Summary | Unreadable)[];
  source: Source;
}): JSX.Element {
  const [filter, setFilter] = useState('');
  const rows = games
    .map((game, index) => ({
      number: index + 1,
      title: `${index + 1}. ${'problem' in game ? 'Unreadable' : titleOf(game)}`,
      facts: 'problem' in game ? game.problem : summaryText(game),
    }))
    .filter(({ title, facts }) => matches(`${title} ${facts}`, filter));
  return (
    <div class="stack">
      <input
        aria-label="Find a game"
        autofocus
        placeholder="Find by number, name or result"
        value={filter}
        onInput={(event) => setFilter(event.currentTarget.value)}
      />
      <div class="chooser">
        {rows.slice(0, GAMES_SHOWN).map(({ number, title, facts }) => (
          <button
            key={number}
            type="button"
            class="plain"
            onClick={() => openSource(source, number)}
          >
            <span>{title}</span> <small>{facts}</small>
          </button>
        ))}
      </div>
      {rows.length > GAMES_SHOWN && <small>And {rows.length - GAMES_SHOWN} more.</small>}
    </div>
  );
}

export function showImported({ id, game }: Session, file: Game, visit = go): void {
  const place = isPosition(file) ? [placeOf(lastOf(file.root))] : [];
  closeDialog();
  visit(...(isLive(game) ? ['play', id] : ['analyse', id, ...place]));
}

async function open(source: Source, number: number): Promise<void> {
  const opened = await source(number);
  if ('games' in opened) {
    const title = `${opened.cut ? 'The first ' : ''}${count(opened.games.length, 'game')}`;
    return openDialog(title, <Chooser games={opened.games} source={source} />);
  }
  const file = gameOf(opened.game);
  notify(opened.notices.join('; '));
  showImported(await importGame(file), file);
}

/** One after another, so that a file that is given twice is kept once. */
let opening: Promise<void> = Promise.resolve();

/** The game is copied into the saved games; its file is never changed. */
export function openSource(source: Source, number = 0, name = 'the file'): Promise<void> {
  opening = opening.then(() => open(source, number)).catch(report);
  return during(`Opening ${number ? `game ${number}` : name}`, opening);
}

export function readBlob(blob: Blob): Promise<ArrayBuffer> {
  if (blob.size > MAX_FILE_SIZE)
    throw new Error(`the file is larger than ${MAX_FILE_SIZE / 2 ** 20} MiB`);
  return blob.arrayBuffer();
}

export async function openBlob(blob: Blob): Promise<void> {
  let bytes: ArrayBuffer | undefined;
  const source: Source = async (number) => {
    bytes ??= await readBlob(blob);
    return openBytes(bytes, number);
  };
  await openSource(source, 0, blob instanceof File ? blob.name : 'the text');
}

function OpenForm(): JSX.Element {
  const [text, setText] = useState('');
  const submit = (event: Event): void => {
    event.preventDefault();
    openBlob(new Blob([text]));
  };
  return (
    <form class="stack" onSubmit={submit}>
      <input
        type="file"
        aria-label="File"
        onChange={({ currentTarget: input }) => {
          if (input.files?.[0]) openBlob(input.files[0]);
          // So that the same file, once mended, can be chosen again.
          input.value = '';
        }}
      />
      <textarea
        aria-label="Text of a game"
        autofocus
        placeholder="Or paste PGN, KFEN, a match’s results or a list of actions"
        rows={6}
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <button type="submit" class="primary" disabled={!text.trim()}>
        Open
      </button>
    </form>
  );
}

export const askToOpen = (): void => openDialog('Open a game', <OpenForm />);
