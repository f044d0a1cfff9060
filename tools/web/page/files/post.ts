/** Play by post: the text of one's last turn, and a pasted turn checked against the game. */
import { call, type Message } from '../app/api';
import { messageOf, notify } from '../app/notices';
import { positionAt, viewOf } from '../app/positions';
import type { Session } from '../app/session';
import { browserStore } from '../app/storage';
import { type Ending, otherSide, type Side } from '../board/position';
import type { Action } from '../board/squares';
import {
  engineOf,
  type Game,
  isFinished,
  isPlayed,
  lastOf,
  lineFrom,
  moverOf,
  numberOf,
  pathTo,
  type ReplayedTurn,
  startsWith,
  type TurnNode,
} from '../game/tree';
import { capital, ENDINGS, endingAt, endingText, resultOf, winnerOf } from '../game/words';
import { isRecord, MisfitError, type Receiver } from './paste';

type Turns = Message['turns'];

interface Letter extends Message {
  text: string;
  /** As opposed to the user's own actions, typed. */
  received: boolean;
}

/** The engine's side, or the side whose turns come by post. */
const opponentIn = ({ id, game }: Session): Side | null =>
  engineOf(game) ?? browserStore.read<Side>(`opponent:${id}`);

/** In a game played here, the user's own last turn; in any other, the one shown. */
export function lastTurnText(session: Session): string {
  const { game } = session;
  const played = isPlayed(game);
  const end = played ? lastOf(game.root) : session.place.value.node;
  const opponent = played && opponentIn(session);
  const turn = pathTo(end).findLast((node) => isFinished(node) && moverOf(node) !== opponent);
  const ending = !end.frame.ending && endingAt(game, end);
  return [
    turn && `${numberOf(turn)}. ${turn.actions.join()}`,
    ending && `{${endingText(ending)}} ${game.result}`,
  ]
    .filter(Boolean)
    .join(' ');
}

async function readTurns(
  game: Game,
  from: TurnNode,
  turns: Turns,
  begun: Action[] = [],
): Promise<ReplayedTurn[]> {
  const typed = turns.map(({ number, text }) => (number ? `${number}. ${text}` : text)).join('\n');
  const read = (await viewOf({ ...positionAt(game, from, begun), typed })).game.turns;
  // Numbers within a single turn count its actions.
  const stray = turns.find(({ number }, index) => number && number !== from.frame.turn + index);
  if (stray && read.length > 1)
    throw new Error(`the text goes on with turn ${stray.number}, and leaves out one before it`);
  return read;
}

/** A letter may quote older turns, or name a move in passing, so numbered turns come first. */
async function readLetter(text: string, typed: boolean): Promise<Letter> {
  const { turns, result } = await call('message', { text });
  const numbered = turns
    .filter(
      ({ number }, index) =>
        number && turns.findIndex((other) => other.number === number) === index,
    )
    .sort((a, b) => a.number - b.number);
  // Text with nothing in it goes to the rules as it is, and they say what is wrong.
  const plain = turns[0] ?? (result === '*' && !RESIGNATION.test(text) && { number: 0, text });
  const received = !typed || numbered.length > 0;
  return { turns: numbered.length ? numbered : plain ? [plain] : [], result, received, text };
}

const RESIGNATION = /\bI resign\b(?! *\?)|^\W*resigns?\W*$/im;

function endingIn({ text, result }: Letter, sender: Side): Ending | null {
  if (result === '*')
    return RESIGNATION.test(text) ? { winner: otherSide(sender), reason: 'surrender' } : null;
  const named = ENDINGS.find(
    (ending) => resultOf(ending) === result && text.includes(`{${endingText(ending)}}`),
  );
  const winner = winnerOf(result);
  return named ?? { winner, reason: winner ? 'surrender' : 'agreement' };
}

const startOfTurn = (line: TurnNode[], number: number): TurnNode | undefined =>
  line.find((node) => isFinished(node) && node.frame.turn === number);

/** Whether the line has this turn; null if it has none with that number. */
async function hasTurn(game: Game, line: TurnNode[], turn: Turns[0]): Promise<boolean | null> {
  const start = startOfTurn(line, turn.number);
  const known = start && line[line.indexOf(start) + 1];
  if (!known) return null;
  const [read] = await readTurns(game, start, [turn]).catch(() => []);
  return !!read && startsWith(known.actions, read.actions);
}

/** Turns from the very first that are not this game's, or that carry notes, are a game. */
async function isOtherGame({ game }: Session, { text, turns }: Letter): Promise<boolean> {
  const [first, second] = turns;
  if (first?.number !== 1 || !second) return false;
  if (/\(\s*\d+\.|\$\d|\{.*\}.*\d\./s.test(text)) return true;
  const twoPeople = isPlayed(game) && !engineOf(game) && game.root.frame.turn === 1;
  return !((await hasTurn(game, lineFrom(game.root), first)) ?? twoPeople);
}

async function playInGame(session: Session, letter: Letter, alone: boolean): Promise<void> {
  const { game } = session;
  const { start, begun } = session.progress('game');
  const { turn: now, side } = start.frame;
  const last = letter.turns.findLast(({ number }) => number && number < now);
  const fresh = letter.turns.filter(({ number }) => !number || number >= now);
  const [first] = fresh;
  const ending = alone ? null : endingIn(letter, first ? side : (opponentIn(session) ?? side));
  const over = endingAt(game, lastOf(game.root));
  const where = over ? `the game is over: ${endingText(over)}` : `the game is at turn ${now}`;

  if (first && (first.number > now || over))
    throw new Error(first.number ? `that is turn ${first.number}, but ${where}` : where);
  const known = last && (await hasTurn(game, lineFrom(game.root), last));
  if (last && known === false)
    throw new Error(`turn ${last.number} of the text is not the one that was played, and ${where}`);
  if (last && !first && (!ending || over))
    throw new Error(`that is turn ${last.number}, which has been played, and ${where}`);

  const run = {};
  if (first) {
    if (side === engineOf(game)) throw new Error(`turn ${now} is the engine’s`);
    const turns = await readTurns(game, start, fresh, first.number ? [] : begun);
    const actions = turns.flatMap((turn) => turn.actions);
    if (turns.length > 1 && alone) throw new Error('that is more than one turn');
    if (!startsWith(actions, begun))
      throw new Error(`turn ${now} has been begun here with ${begun.join(' ')}. Undo that first`);
    if (actions.length === begun.length) throw new Error('the text has no further action');
    if (session.progress('game').start !== start) throw new Error('the game has changed meanwhile');
    if (!(await session.play('game', actions.slice(begun.length), run))) return;
    if (letter.received && session.id)
      browserStore.write(`opponent:${session.id}`, moverOf(lastOf(session.game.root)));
  }
  if (ending && !(first && session.game.result !== '*')) session.finish(ending, run);
}

function receiver(session: Session, use: (letter: Letter) => Promise<void>): Receiver {
  return async (text, typed) => {
    if (isRecord(text)) return false;
    const letter = await readLetter(text, typed);
    if (await isOtherGame(session, letter)) return false;
    await use(letter).catch((error) => {
      const [first] = letter.turns;
      throw first && first.number <= 1 && first.text !== text
        ? new MisfitError(messageOf(error))
        : error;
    });
    return true;
  };
}

/** Turns go to the end of the game, wherever the user is looking. `alone`: nobody writes back. */
export const receiveInGame = (session: Session, alone: boolean): Receiver =>
  receiver(session, (letter) => playInGame(session, letter, alone));

/** A numbered turn goes to its place in the line shown, and any other to the position shown. */
export const receiveInAnalysis = (
  session: Session,
  play: (actions: Action[]) => Promise<boolean>,
): Receiver =>
  receiver(session, async ({ turns }) => {
    const { game } = session;
    const [first] = turns;
    if (!first) throw new Error('a result can only be pasted into a game that is being played');
    const { node } = session.place.value;
    const line = [game.root, ...pathTo(node), ...lineFrom(node.children[0])];
    const start = first.number ? startOfTurn(line, first.number) : null;
    if (start === undefined)
      throw new Error(
        `that is turn ${first.number}, but the game is at turn ${lastOf(node).frame.turn}`,
      );
    const from = start ? { start, begun: [] } : session.progress('analysis');
    const actions = (await readTurns(game, from.start, turns, from.begun)).flatMap(
      (turn) => turn.actions,
    );
    const known = turns.length === 1 && (await hasTurn(game, line, first));
    if (start) session.goTo(start);
    if ((await play(actions.slice(from.begun.length))) && known)
      notify(`Turn ${first.number}, ${capital(from.start.frame.side)}’s, is in the game already`);
  });
