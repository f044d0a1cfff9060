/** Copying and saving a game, a turn or a position, and naming the players. */
import type { JSX } from 'preact';
import { onServer } from '#carrier';
import { call } from '../app/api';
import { notify, openDialog, report } from '../app/notices';
import type { Session } from '../app/session';
import { ID_TAG } from '../app/store';
import { useResult } from '../app/tasks';
import type { Frame } from '../board/position';
import {
  type GameRecord,
  pathTo,
  recordOf,
  ruleTags,
  setTag,
  type Tags,
  tagOf,
} from '../game/tree';
import { nameOf, titleOf } from '../game/words';
import { Button, IconButton } from '../ui/controls';
import { TextField } from '../ui/fields';
import { useKeys } from '../ui/keys';
import { download } from './download';
import { gameLink, positionLink } from './link';
import { lastTurnText } from './post';

/** Without a clipboard, as over plain HTTP, the user is given the text to copy. */
async function copy(text: string, what: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
    notify(`Copied the ${what}`);
  } catch {
    openDialog(
      `Copy the ${what}`,
      <div class="stack">
        <textarea
          aria-label="Text to copy"
          autofocus
          readOnly
          rows={6}
          value={text}
          onFocus={({ currentTarget }) => currentTarget.select()}
        />
      </div>,
    );
  }
}

/** A bare KFEN string is read under the standard rules, so any others go with it, as PGN. */
export function copyPosition(rules: Tags, { kfen }: Frame): void {
  const plain = rules.every(([name, value]) => name === 'Rules' && value === 'standard');
  const tags = [...rules, ['FEN', kfen]].map(([name, value]) => `[${name} "${value}"]\n`);
  copy(plain ? kfen : `${tags.join('')}\n*\n`, plain ? 'position' : 'position, with its rules');
}

export function rename(session: Session, name: string, run?: object): void {
  const { game } = session;
  const change = (): void => {
    setTag(game, 'Event', name || '?');
    if (tagOf(game, 'GameName')) setTag(game, 'GameName', name);
  };
  session.edit('the change of name', change, run);
}

/** The game as far as the position shown, along its line. */
function recordUpTo({ game, place }: Session): GameRecord {
  const { node, actions } = place.value;
  const turns = pathTo(node).map((turn) => ({ actions: turn === node ? actions : turn.actions }));
  return { tags: game.tags, result: '*', turns };
}

const PLAYERS = [
  ['North', 'White'],
  ['South', 'Black'],
] as const;

function LinkButton({
  make,
  session,
  children,
}: {
  make: (session: Session) => Promise<string>;
  session: Session;
  children: string;
}): JSX.Element {
  const link = useResult<string | Error>(
    () => make(session).catch((error) => error),
    [session.version.value, session.place.value],
  );
  return (
    <Button
      disabled={!link}
      onClick={() => (typeof link === 'string' ? copy(link, 'link') : report(link))}
    >
      {children}
    </Button>
  );
}

function Share({ session }: { session: Session }): JSX.Element {
  const { game } = session;
  const place = session.place.value;
  const turn = lastTurnText(session);
  const text = async (format: string): Promise<string> => {
    const record = format === 'svg' ? recordUpTo(session) : recordOf(game);
    if (format === 'pgn') setTag(record, ID_TAG, session.id);
    return (await call('export', { game: record, format })).text;
  };
  // Safari copies only during the click, so the text must be ready by then.
  const pgn = useResult(() => text('pgn'), [session.version.value]);
  const name = titleOf(game)
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .slice(0, 80);
  const save = (format: string) => (): unknown =>
    text(format).then((file) => download(`${name}.${format}`, file), report);
  return (
    <div class="stack">
      <h3>Copy</h3>
      <div class="row turn-buttons">
        <Button disabled={!turn} onClick={() => copy(turn, 'turn')}>
          Last turn
        </Button>
        <Button onClick={() => copyPosition(ruleTags(game), place.frame)}>Position</Button>
        <Button disabled={!pgn} onClick={() => copy(pgn ?? '', 'game')}>
          Game
        </Button>
      </div>
      {turn && <code>{turn}</code>}
      <div class="row turn-buttons">
        <LinkButton make={gameLink} session={session}>
          Copy link
        </LinkButton>
        <LinkButton make={positionLink} session={session}>
          Link to the position
        </LinkButton>
      </div>
      <small>
        To play a friend, start a game against a person, and send the link or the last turn after
        each of yours. {onServer ? 'Both of you paste' : 'Open the links, or paste'} what comes back
        onto the board.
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
      {PLAYERS.map(([label, tag]) => (
        <TextField
          key={tag}
          label={label}
          value={tagOf(game, tag)}
          onInput={(value, run) =>
            session.edit('the change of name', () => setTag(game, tag, value || '?'), run)
          }
        />
      ))}
      <TextField
        label="Event"
        value={nameOf(game)}
        onInput={(value, run) => rename(session, value, run)}
      />
    </div>
  );
}

export function ShareButton({ session }: { session: Session }): JSX.Element {
  const open = (): void => openDialog('Copy and save', <Share session={session} />);
  useKeys({ s: open });
  return <IconButton icon="share" label="Copy and save" onClick={open} />;
}
