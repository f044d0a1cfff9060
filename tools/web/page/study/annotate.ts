/** Has the engine judge a game's turns, and writes its verdicts into the game. */
import { useRef, useState } from 'preact/hooks';
import { engineInfo, type Position, review, type Verdict } from '../app/api';
import { isAbort, messageOf } from '../app/notices';
import { frameAfter, positionAt } from '../app/positions';
import type { Session } from '../app/session';
import { useTask } from '../app/tasks';
import type { Frame } from '../board/position';
import type { Action } from '../board/squares';
import { addChild, removeTurn } from '../game/changes';
import {
  alternativesOf,
  type Game,
  GLYPH,
  isFinished,
  lineFrom,
  setTag,
  type TurnNode,
  tagOf,
} from '../game/tree';
import { faultOf } from '../game/words';

/** The turns that this tab has had judged. */
const judged = new WeakSet<TurnNode>();

const variationWith = (node: TurnNode, actions: Action[] = []): TurnNode | undefined =>
  alternativesOf(node).find((other) => other.actions.join() === actions.join());

/** The engine's turn in place of a bad one; if it is not named, the last one that has a score. */
export const betterThan = (node: TurnNode): TurnNode | undefined =>
  variationWith(node, node.notes.review?.better) ??
  alternativesOf(node).findLast(({ notes }) => notes.score);

/** A better turn that the user has added to is the user's. */
function eraseMarks(node: TurnNode): void {
  const { notes } = node;
  const better = variationWith(node, notes.review?.better);
  const { preface, comment, glyphs } = better?.notes ?? {};
  if (better && !better.children.length && !preface && !comment && !glyphs?.length)
    removeTurn(better);
  notes.glyphs = notes.glyphs?.filter((glyph) => glyph !== (notes.review?.glyph || null));
  notes.review = undefined;
}

/** Writes a verdict into the record as `marengo-record annotate` does: the user's marks stand. */
function annotate(node: TurnNode, verdict: Verdict, frame: Frame | null): void {
  const { score, depth, why, better } = verdict;
  const { parent, notes } = node;
  judged.add(node);
  eraseMarks(node);
  Object.assign(notes, { score, depth });
  if (!parent || !better || !frame) return;
  const { actions } = better;
  const glyph = notes.glyphs?.some((own) => Object.values(GLYPH).includes(own)) ? 0 : verdict.glyph;
  if (glyph) notes.glyphs = [glyph, ...(notes.glyphs ?? [])];
  const known = variationWith(node, actions);
  (known ?? addChild(parent, { actions, frame })).notes.score = better.score;
  notes.review = { reason: why, glyph, better: known ? [] : actions, coded: true };
}

/**
 * The index of the first turn that needs a verdict, or -1. The scores of a game that nobody has
 * annotated are its players', and so do not count. Nor do marks of which none is explained.
 */
function firstUnjudged(game: Game, line: TurnNode[]): number {
  const marked = line.filter(faultOf);
  const explained = !marked.length || marked.some(({ notes }) => notes.review || notes.comment);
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
