/** Has the engine judge a game's turns, and writes its verdicts into the game. */
import { useRef, useState } from 'preact/hooks';
import { engineInfo, type Position, review, type Verdict } from '../app/api';
import { isAbort, messageOf } from '../app/notices';
import { frameAfter, positionAt } from '../app/positions';
import type { Session } from '../app/session';
import { useTask } from '../app/tasks';
import type { Frame } from '../board/position';
import { addChild, removeTurn } from '../game/changes';
import { type Game, GLYPH, isFinished, lineFrom, setTag, type TurnNode, tagOf } from '../game/tree';
import { faultOf } from '../game/words';

/** The turns that this tab has had judged. */
const judged = new WeakSet<TurnNode>();

/** The engine's turn in place of a bad one: the last variation that has a score. */
export const betterThan = (node: TurnNode): TurnNode | undefined =>
  node.parent?.children.findLast((other) => other !== node && other.notes.score);

/** An earlier review's reason goes with its glyph, and with its turn unless the user added to it. */
function eraseVerdict(node: TurnNode): void {
  const { notes } = node;
  const [fault, better] = [faultOf(node), betterThan(node)];
  if (!notes.reason) return;
  notes.reason = undefined;
  notes.glyphs = notes.glyphs?.filter((glyph) => !fault || glyph !== GLYPH[fault]);
  if (!better) return;
  const { preface, comment, glyphs } = better.notes;
  if (!better.children.length && !preface && !comment && !glyphs?.length) removeTurn(better);
}

/** Writes a verdict into the record as `marengo-record annotate` does: the user's mark stands. */
function annotate(node: TurnNode, verdict: Verdict, frame: Frame | null): void {
  const { score, depth, glyph, why, better } = verdict;
  const { parent, notes } = node;
  judged.add(node);
  eraseVerdict(node);
  Object.assign(notes, { score, depth });
  if (!parent || !better || !frame) return;
  if (!notes.glyphs?.some((known) => Object.values(GLYPH).includes(known)))
    notes.glyphs = [glyph, ...(notes.glyphs ?? [])];
  notes.reason = why;
  const known = parent.children.find(({ actions }) => actions.join() === better.actions.join());
  if (known !== node)
    (known ?? addChild(parent, { actions: better.actions, frame })).notes.score = better.score;
}

/**
 * The index of the first turn that needs a verdict, or -1. The scores of a game that nobody has
 * annotated are its players', and so do not count. Nor do marks of which none is explained.
 */
function firstUnjudged(game: Game, line: TurnNode[]): number {
  const marked = line.filter(faultOf);
  const explained = !marked.length || marked.some(({ notes }) => notes.reason || notes.comment);
  const annotated = tagOf(game, 'Annotator') && explained;
  return line.findIndex((node) => !judged.has(node) && !(annotated && node.notes.score));
}

interface Reviewing {
  /** How many turns have yet to be judged. */
  left: number;
  failure: string;
  again: () => void;
}

/** Reviews the main line, unless that has been done. It is one step of the game's history. */
export function useReview(session: Session, onDone: () => void): Reviewing {
  const { game } = session;
  const [left, setLeft] = useState(0);
  const [failure, setFailure] = useState('');
  const [round, setRound] = useState(0);
  const begun = useRef(-1);
  useTask(
    async (abort) => {
      // Undo, or a change made elsewhere, ends a review, and does not start another.
      if (begun.current === round) return;
      begun.current = round;
      const line = lineFrom(game.root.children[0]).filter(isFinished);
      const first = round ? 0 : firstUnjudged(game, line);
      if (!line[first]) return onDone();
      const turns = line.slice(first);
      const edit = (change: () => void): unknown =>
        !abort.aborted && session.game === game && session.edit('the review', change, turns);
      const rest = (): Position =>
        positionAt(
          game,
          turns[0]?.parent ?? game.root,
          turns.flatMap(({ actions }) => actions),
        );
      setFailure('');
      setLeft(turns.length);
      try {
        await review(rest, abort, async (verdict) => {
          const [node] = turns;
          if (!node?.parent) return;
          const frame =
            verdict.better && (await frameAfter(game, node.parent, verdict.better.actions));
          edit(() => annotate(node, verdict, frame));
          turns.shift();
          setLeft(turns.length);
        });
        edit(() => setTag(game, 'Annotator', tagOf(game, 'Annotator') || engineInfo.name));
        if (!abort.aborted) onDone();
      } catch (error) {
        if (!isAbort(error)) setFailure(messageOf(error));
      }
      setLeft(0);
    },
    [game, round],
  );
  return { left, failure, again: () => setRound(round + 1) };
}
