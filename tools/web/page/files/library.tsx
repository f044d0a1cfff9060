/** The saved games. */
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { onServer } from '#carrier';
import { call, type LibraryEntry, type Summary, type Unreadable } from '../app/api';
import { askToConfirm, closeDialog, notify, openDialog, report } from '../app/notices';
import { deleteGame, libraryVersion, openGame, restoreGame, saveLeftovers } from '../app/store';
import { useResult, useTask, visible } from '../app/tasks';
import { Board } from '../board/board';
import { isPlayed } from '../game/tree';
import { count, nameOf, playersOf, titleOf } from '../game/words';
import { deploying } from '../play/game_options';
import { askNewGame } from '../play/new_game';
import { Button, IconButton } from '../ui/controls';
import { useKeys } from '../ui/keys';
import { exportAll, importArchive } from './archive';
import { askToOpen, matches, summaryText } from './open';
import { rename } from './share';

const PAGE_SIZE = 12;
const MINIATURE = { x: 0, y: 0, width: 800, height: 640 };

function Rename({ id, name }: { id: string; name: string }): JSX.Element {
  const [text, setText] = useState(name);
  const submit = async (event: Event): Promise<void> => {
    event.preventDefault();
    closeDialog();
    const session = await openGame(id).catch(report);
    if (session && text.trim() !== name) rename(session, text.trim());
  };
  return (
    <form class="row" onSubmit={submit}>
      <input
        class="grow"
        aria-label="Name"
        autofocus
        maxLength={200}
        value={text}
        onFocus={({ currentTarget }) => currentTarget.select()}
        onInput={({ currentTarget }) => setText(currentTarget.value)}
      />
      <button type="submit" class="primary">
        Rename
      </button>
    </form>
  );
}

function Card({ entry }: { entry: LibraryEntry }): JSX.Element {
  const { id } = entry;
  const title = 'problem' in entry ? 'An unreadable game' : titleOf(entry);
  const facts = 'problem' in entry ? `${id}.pgn` : summaryText({ ...entry, tags: [] });
  const saved = new Date(entry.modified).toLocaleString(undefined, {
    dateStyle: 'medium',
    timeStyle: 'short',
  });
  const remove = async (): Promise<void> =>
    notify(`Deleted “${title}”`, (await deleteGame(id)) ? { Undo: () => restoreGame(id) } : {});
  return (
    <li>
      {'problem' in entry ? (
        <p class="problem">{entry.problem}</p>
      ) : (
        <a href={`#/${isPlayed(entry) ? 'play' : 'analyse'}/${id}`}>
          <Board terrain={entry.terrain} layout={entry.frame} box={MINIATURE} />
          <strong>{nameOf(entry) || title}</strong>
          {nameOf(entry) && <span>{playersOf(entry)}</span>}
          <small>{facts}</small>
        </a>
      )}
      <div class="row">
        <small class="grow">{saved}</small>
        {'tags' in entry && (
          <IconButton
            icon="edit"
            label={`Rename ${title}`}
            onClick={() => openDialog(`Rename “${title}”`, <Rename id={id} name={nameOf(entry)} />)}
          />
        )}
        <IconButton
          icon="trash"
          label={`Delete ${title}`}
          onClick={() =>
            askToConfirm(`Delete “${title}”?`, { Delete: remove }, `${facts} · saved ${saved}`)
          }
        />
      </div>
    </li>
  );
}

function ImportButton(): JSX.Element {
  const chooser = useRef<HTMLInputElement>(null);
  return (
    <>
      <Button onClick={() => chooser.current?.click()}>Import all</Button>
      <input
        ref={chooser}
        type="file"
        hidden
        onChange={({ currentTarget: input }) => {
          if (input.files?.[0]) importArchive(input.files[0]).catch(report);
          input.value = '';
        }}
      />
    </>
  );
}

const wordsOf = (game: Summary | Unreadable): string =>
  'problem' in game
    ? `unreadable ${game.problem}`
    : [titleOf(game), summaryText(game), ...game.tags.map(([, value]) => value)].join(' ');

interface Listing {
  games: LibraryEntry[];
  total: number;
  folder: string;
}

export function Library(): JSX.Element {
  const [offset, setOffset] = useState(0);
  const [query, setQuery] = useState('');
  const [listing, setListing] = useState<Listing | null>(null);
  const fresh = [libraryVersion.value, visible.value];
  const searching = !!query.trim();
  const all = useResult(
    async () => (searching ? call('summaries', {}) : []),
    [searching, ...fresh],
  );
  const search = useRef<HTMLInputElement>(null);
  useKeys({ '/': () => search.current?.focus() });
  useTask(
    async (abort) => {
      if (searching && !all) return;
      await saveLeftovers();
      const found = all?.filter((game) => matches(wordsOf(game), query)) ?? [];
      const ids = searching
        ? Object.fromEntries(found.map(({ id }) => [id, true as const]))
        : undefined;
      const answer = await call('games', { offset, count: PAGE_SIZE, ids });
      if (abort.aborted) return;
      if (offset && !answer.games.length) setOffset(offset - PAGE_SIZE);
      else setListing(answer);
    },
    [offset, query, searching && all, ...fresh],
  );
  return (
    <div class="library stack">
      <header class="row">
        <h1>Games</h1>
        <input
          ref={search}
          type="search"
          aria-label="Search the games"
          placeholder="Search by name, player, result or date"
          value={query}
          onInput={({ currentTarget }) => {
            setQuery(currentTarget.value);
            setOffset(0);
          }}
        />
        <Button icon="games" onClick={askToOpen}>
          Open
        </Button>
        <Button primary icon="plus" onClick={() => askNewGame()}>
          New game
        </Button>
      </header>
      {deploying.state.value && (
        <p>
          A game has not begun yet. <a href="#/deploy">Go on placing its armies.</a>
        </p>
      )}
      {searching && listing && <p role="status">{count(listing.total, 'game')} found.</p>}
      {!searching && listing?.total === 0 && (
        <p>
          Every game that you play or open will be here. You can drop a file or paste a game on any
          page.
        </p>
      )}
      <ul>
        {listing?.games.map((entry) => (
          <Card key={entry.id} entry={entry} />
        ))}
      </ul>
      {listing && (
        <footer class="row">
          <small class="grow">
            {onServer
              ? `They are PGN files in ${listing.folder}`
              : 'They are in this browser alone, and go when its site data is cleared.'}
          </small>
          <Button onClick={() => saveLeftovers().then(exportAll).catch(report)}>Export all</Button>
          <ImportButton />
          {offset > 0 && <Button onClick={() => setOffset(offset - PAGE_SIZE)}>Newer</Button>}
          {offset + PAGE_SIZE < listing.total && (
            <Button onClick={() => setOffset(offset + PAGE_SIZE)}>Older</Button>
          )}
        </footer>
      )}
    </div>
  );
}
