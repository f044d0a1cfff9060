/** Opens whatever the server can read: a chosen or dropped file, or pasted text. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { MAX_FILE_SIZE, type Opened, openBytes, type Summary, type Unreadable } from '../app/api';
import { closeDialog, notify, openDialog, report } from '../app/notices';
import { go } from '../app/router';
import { importGame } from '../app/store';
import { gameOf, recordOf, tagOf } from '../game/tree';
import { count, resultText, titleOf } from '../game/words';
import { isLive } from '../play/game_options';

const GAMES_SHOWN = 200;

/** Reads the game with that number, or for 0 whatever there is. */
type Source = (number: number) => Promise<Opened>;

export const summaryText = (game: Summary): string =>
  [resultText(game.result), count(game.length, 'turn'), tagOf(game, 'Date')]
    .filter(Boolean)
    .join(' · ');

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
    .filter(({ title, facts }) => `${title} ${facts}`.toLowerCase().includes(filter.toLowerCase()));
  return (
    <div class="stack">
      <input
        aria-label="Find a game"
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

/** The game is copied into the saved games; its file is never changed. */
export async function openSource(source: Source, number = 0): Promise<void> {
  try {
    const opened = await source(number);
    if ('games' in opened) {
      const title = `${opened.cut ? 'The first ' : ''}${count(opened.games.length, 'game')}`;
      return openDialog(title, <Chooser games={opened.games} source={source} />);
    }
    const { id, game } = await importGame(recordOf(gameOf(opened.game)));
    closeDialog();
    go(isLive(game) ? 'play' : 'analyse', id);
    notify(opened.notices.join('; '));
  } catch (error) {
    report(error);
  }
}

export async function openBlob(blob: Blob): Promise<void> {
  if (blob.size > MAX_FILE_SIZE)
    return notify(`The file is larger than ${MAX_FILE_SIZE / 2 ** 20} MiB`);
  const bytes = await blob.arrayBuffer();
  await openSource((number) => openBytes(bytes, number));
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
        onChange={({ currentTarget: { files } }) => files?.[0] && openBlob(files[0])}
      />
      <textarea
        aria-label="Text of a game"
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
