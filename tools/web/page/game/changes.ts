/** Changes to a game's tree. Each replaces the arrays in a turn's notes, which snapshots share. */
import type { Ending, Frame } from '../board/position';
import type { Action } from '../board/squares';
import {
  type Game,
  isFinished,
  isMainLine,
  isPlayed,
  lastOf,
  pathTo,
  rankOf,
  setTag,
  startsWith,
  type Tags,
  type TurnNode,
  tagOf,
} from './tree';
import { commentOf, ENDINGS, endingText, resultOf } from './words';

type Turn = { actions: Action[]; frame: Frame };

/** Each paragraph is saved as a comment of its own. */
const PARAGRAPH = '\n\n';
const RESULT = 'Result: ';
const paragraphs = (text = ''): string[] => text.split(PARAGRAPH).filter(Boolean);
const joined = (...texts: (string | undefined)[]): string | undefined =>
  [...new Set(texts.flatMap(paragraphs))].join(PARAGRAPH) || undefined;

export function addChild(parent: TurnNode, { actions, frame }: Turn): TurnNode {
  const node = { parent, children: [], actions, frame, notes: {} };
  parent.children.push(node);
  return node;
}

const grow = (node: TurnNode, { actions, frame }: Turn): TurnNode =>
  Object.assign(node, { actions, frame });
const leadsTo = (node: TurnNode, { actions }: Turn): boolean =>
  !isFinished(node) && startsWith(actions, node.actions);

/** Plays on in the game itself, from the start of its last turn. */
export function continueGame(start: TurnNode, turn: Turn): TurnNode {
  const [begun] = start.children;
  return begun ? grow(begun, turn) : addChild(start, turn);
}

/** Whether the main line is what was played, which analysis must not lengthen. */
export const isSettled = (game: Game): boolean => isPlayed(game) || game.result !== '*';

/** Finds or adds a turn of analysis. */
export function explore(game: Game, start: TurnNode, turn: Turn): TurnNode {
  const { parent, children } = start;
  const known = children.find((child) => startsWith(child.actions, turn.actions));
  if (known) return known;
  const settled = isSettled(game) && isMainLine(start);
  if (settled && parent && !children.length) {
    // In PGN, a variation that goes on from the last turn has to repeat it.
    const twin = parent.children.slice(1).find((other) => other.frame.kfen === start.frame.kfen);
    return explore(game, twin ?? addChild(parent, start), turn);
  }
  const begun = children.slice(settled ? 1 : 0).find((child) => leadsTo(child, turn));
  return begun ? grow(begun, turn) : addChild(start, turn);
}

/** A comment after a variation is about the main turn, and stays with that. */
function keepAfterword({ notes, parent }: TurnNode): void {
  const [main] = parent?.children ?? [];
  if (!main || !notes.afterword) return;
  main.notes.comment = joined(main.notes.comment, notes.afterword);
  notes.afterword = undefined;
}

export function removeTurn(node: TurnNode): void {
  const siblings = node.parent?.children ?? [];
  keepAfterword(node);
  siblings.splice(rankOf(node), 1);
  if (siblings[0]) keepAfterword(siblings[0]);
}

/** Makes the node's line the main line. */
export function promote(node: TurnNode): void {
  for (const turn of pathTo(node).filter(rankOf)) {
    removeTurn(turn);
    turn.parent?.children.unshift(turn);
  }
}

export function setEnding(game: Game, ending: Ending | null): void {
  game.result = ending ? resultOf(ending) : '*';
  setTag(game, 'Termination', ending?.reason ?? '');
}

/**
 * After the main line has stopped ending at `former`. A result that the board does not show belongs
 * to its line: it becomes that line's last comment, and comes back when the line does.
 */
export function moveResult(game: Game, former: TurnNode, ending: Ending | null): void {
  if (ending && !former.frame.ending)
    former.notes.comment = joined(commentOf(former), RESULT + endingText(ending));
  const { notes } = lastOf(game.root);
  const remarks = paragraphs(notes.comment);
  const kept = ENDINGS.find((other) => RESULT + endingText(other) === remarks.at(-1)) ?? null;
  if (kept) notes.comment = joined(...remarks.slice(0, -1));
  setEnding(game, kept);
}

function mergeNotes(into: TurnNode, from: TurnNode): void {
  const notes = { ...into.notes, ...from.notes };
  for (const key of ['preface', 'comment', 'afterword'] as const) {
    const [one = '', other = ''] = [into.notes[key], from.notes[key]];
    // One may be the other half typed.
    notes[key] = joined(
      ...(one.includes(other) ? [one] : other.includes(one) ? [other] : [one, other]),
    );
  }
  into.notes = notes;
}

/**
 * Adds to `target` every turn and note of `source`, which starts from the same position, and the
 * tags that `source` has changed since `base`. The main line of `target` stays, but may grow.
 */
export function merge(target: Game, source: Game, base: Tags): void {
  const pairs: [TurnNode, TurnNode][] = [[target.root, source.root]];
  const counterparts = new Map<TurnNode, TurnNode>();
  for (const [into, from] of pairs) {
    counterparts.set(from, into);
    mergeNotes(into, from);
    const free = new Set(into.children);
    for (const child of from.children) {
      const known = [...free].find((other) => startsWith(other.actions, child.actions));
      const begun = [...free].find((other) => leadsTo(other, child));
      const node = known ?? (begun ? grow(begun, child) : addChild(into, child));
      free.delete(node);
      pairs.push([node, child]);
    }
  }
  for (const [name, value] of source.tags)
    if (
      !['Result', 'Termination'].includes(name) &&
      tagOf(source, name) !== tagOf({ tags: base }, name)
    )
      setTag(target, name, value);
  if (target.result === '*' && counterparts.get(lastOf(source.root)) === lastOf(target.root)) {
    target.result = source.result;
    setTag(target, 'Termination', tagOf(source, 'Termination'));
  }
}
