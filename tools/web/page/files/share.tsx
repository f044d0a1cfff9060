/** Copying and saving a game, a turn or a position, and naming the players. */
import type { JSX } from 'preact';
import { call } from '../app/api';
import { notify, openDialog, report } from '../app/notices';
import { type Session, turnInProgress } from '../app/session';
import { type GameRecord, numberOf, pathTo, recordOf, setTag, tagOf } from '../game/tree';
import { titleOf } from '../game/words';
import { Button, IconButton } from '../ui/controls';
import { TextField } from '../ui/fields';
import { useKeys } from '../ui/keys';

export function copy(text: string, what: string): void {
  navigator.clipboard.writeText(text).then(() => notify(`Copied the ${what}`), report);
}

function download(name: string, text: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** The game as far as the position shown, along its line. */
function recordUpTo({ game, place }: Session): GameRecord {
  const { node, actions } = place.value;
  const turns = pathTo(node).map((turn) => ({ actions: turn === node ? actions : turn.actions }));
  return { tags: game.tags, result: '*', turns };
}

const DETAILS = [
  ['North', 'White'],
  ['South', 'Black'],
  ['Event', 'Event'],
] as const;

function Share({ session }: { session: Session }): JSX.Element {
  session.version.value;
  const { game } = session;
  const place = session.place.value;
  const { start } = turnInProgress(place);
  const text = async (format: string): Promise<string> =>
    (
      await call('export', {
        game: format === 'svg' ? recordUpTo(session) : recordOf(game),
        format,
      })
    ).text;
  const name = titleOf(game)
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .slice(0, 80);
  const save = (format: string) => (): unknown =>
    text(format).then((file) => download(`${name}.${format}`, file), report);
  return (
    <div class="stack">
      <h3>Copy</h3>
      <div class="row turn-buttons">
        <Button
          disabled={!start.parent}
          onClick={() => copy(`${numberOf(start)}. ${start.actions.join()}`, 'turn')}
        >
          Last turn
        </Button>
        <Button onClick={() => copy(place.frame.kfen, 'position')}>Position</Button>
        <Button onClick={() => text('pgn').then((pgn) => copy(pgn, 'game'), report)}>Game</Button>
      </div>
      <small>
        To play by post, start a game against a person, send each of your turns, and paste the
        replies onto the board.
      </small>
      <h3>Save</h3>
      <div class="row turn-buttons">
        <Button onClick={save('pgn')}>PGN</Button>
        <Button onClick={save('kfen')}>KFEN</Button>
        <Button onClick={save('svg')}>SVG</Button>
        <Button onClick={save('html')}>Web page</Button>
      </div>
      <small>
        PGN and the web page keep variations and comments. KFEN has the main line, and SVG the
        position shown.
      </small>
      <h3>Names</h3>
      {DETAILS.map(([label, tag]) => (
        <TextField
          key={tag}
          label={label}
          value={tagOf(game, tag)}
          onInput={(value) => session.edit(() => setTag(game, tag, value || '?'))}
        />
      ))}
    </div>
  );
}

export function ShareButton({ session }: { session: Session }): JSX.Element {
  const open = (): void => openDialog('Copy and save', <Share session={session} />);
  useKeys({ s: open });
  return <IconButton icon="share" label="Copy and save" onClick={open} />;
}
