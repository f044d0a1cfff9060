/** The saved games. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { call, type LibraryEntry } from '../app/api';
import { askToConfirm, report } from '../app/notices';
import { deleteGame, saveLeftovers } from '../app/store';
import { useResult } from '../app/tasks';
import { Board } from '../board/board';
import { titleOf } from '../game/words';
import { isPlayed } from '../play/game_options';
import { askNewGame } from '../play/new_game';
import { Button, IconButton } from '../ui/controls';
import { askToOpen, summaryText } from './open';

const PAGE_SIZE = 12;
const MINIATURE = { x: 0, y: 0, width: 800, height: 640 };

function Card({ entry, onDelete }: { entry: LibraryEntry; onDelete: () => void }): JSX.Element {
  const title = 'problem' in entry ? 'An unreadable game' : titleOf(entry);
  const saved = new Date(entry.modified).toLocaleString(undefined, {
    dateStyle: 'medium',
    timeStyle: 'short',
  });
  const remove = (): unknown => deleteGame(entry.id).then(onDelete, report);
  return (
    <li>
      {'problem' in entry ? (
        <p class="problem">{entry.problem}</p>
      ) : (
        <a href={`#/${isPlayed(entry) ? 'play' : 'analyse'}/${entry.id}`}>
          <Board terrain={entry.terrain} layout={entry.frame} box={MINIATURE} />
          <strong>{title}</strong>
          <small>{summaryText({ ...entry, tags: [] })}</small>
        </a>
      )}
      <div class="row">
        <small class="grow">{saved}</small>
        <IconButton
          icon="trash"
          label={`Delete ${title}`}
          onClick={() => askToConfirm('Delete this game?', { Delete: remove })}
        />
      </div>
    </li>
  );
}

export function Library({ onDelete }: { onDelete: (id: string) => void }): JSX.Element {
  const [offset, setOffset] = useState(0);
  const [deleted, setDeleted] = useState(0);
  const listing = useResult(async () => {
    await saveLeftovers();
    return call('games', { offset, count: PAGE_SIZE });
  }, [offset, deleted]);
  return (
    <div class="library stack">
      <header class="row">
        <h1 class="grow">Games</h1>
        <Button icon="games" onClick={askToOpen}>
          Open
        </Button>
        <Button primary icon="plus" onClick={() => askNewGame()}>
          New game
        </Button>
      </header>
      {listing?.total === 0 && (
        <p>
          Every game that you play or open will be here. You can drop a file or paste a game on any
          page.
        </p>
      )}
      <ul>
        {listing?.games.map((entry) => (
          <Card
            key={entry.id}
            entry={entry}
            onDelete={() => {
              onDelete(entry.id);
              setDeleted(deleted + 1);
            }}
          />
        ))}
      </ul>
      {listing && (
        <footer class="row">
          <small class="grow">They are PGN files in {listing.folder}</small>
          {offset > 0 && <Button onClick={() => setOffset(offset - PAGE_SIZE)}>Newer</Button>}
          {offset + PAGE_SIZE < listing.total && (
            <Button onClick={() => setOffset(offset + PAGE_SIZE)}>Older</Button>
          )}
        </footer>
      )}
    </div>
  );
}
