/** Has the engine judge a game's turns, and writes its verdicts into the game. */
import { useState } from 'preact/hooks';
import { engineInfo, review, type Verdict } from '../app/api';
import { isAbort, messageOf } from '../app/notices';
import { positionAt, type Session } from '../app/session';
import { useTask } from '../app/tasks';
import {
  addTurn,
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

/** Writes a verdict into the record as `marengo-record annotate` does: an earlier mark stands. */
async function annotate(session: Session, node: TurnNode, verdict: Verdict): Promise<void> {
  const { score, depth, glyph, why, better } = verdict;
  const { parent, notes } = node;
  const frame = parent && better && (await session.frameAfter(parent, better.actions));
  judged.add(node);
  session.edit(() => {
    Object.assign(notes, { score, depth });
    if (!frame) return;
    if (!notes.glyphs?.some((known) => Object.values(GLYPH).includes(known)))
      notes.glyphs = [glyph, ...(notes.glyphs ?? [])];
    notes.reason = why;
    addTurn(parent, better.actions, frame).notes.score = better.score;
  });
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

/** Reviews the main line, unless that has been done. Returns how many turns are left. */
export function useReview(session: Session): { left: number; failure: string; again: () => void } {
  const { game } = session;
  const [left, setLeft] = useState(0);
  const [failure, setFailure] = useState('');
  const [round, setRound] = useState(0);
  useTask(
    async (abort) => {
      const line = lineFrom(game.root.children[0]).filter(isFinished);
      const first = round ? 0 : firstUnjudged(game, line);
      if (!line[first]) return;
      const turns = line.slice(first);
      setFailure('');
      setLeft(turns.length);
      try {
        const rest = () =>
          positionAt(
            game,
            turns[0]?.parent ?? game.root,
            turns.flatMap(({ actions }) => actions),
          );
        await review(rest, abort, async (verdict) => {
          const node = turns.shift();
          if (node && !abort.aborted) await annotate(session, node, verdict);
          setLeft(turns.length);
        });
        session.edit(() => setTag(game, 'Annotator', tagOf(game, 'Annotator') || engineInfo.name));
      } catch (error) {
        if (!isAbort(error)) setFailure(messageOf(error));
      }
      setLeft(0);
    },
    [game, round],
  );
  return { left, failure, again: () => setRound(round + 1) };
}
