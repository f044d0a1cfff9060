/** A game's positions as requests name them, and what the rules say of each. */
import type { Frame } from '../board/position';
import type { Action } from '../board/squares';
import { type Game, pathTo, ruleTags, type TurnNode } from '../game/tree';
import { call, type Position, type View } from './api';

export const positionAt = (game: Game, { frame }: TurnNode, actions: Action[] = []): Position => ({
  tags: [...ruleTags(game), ['FEN', frame.kfen]],
  actions,
});

/** With its history, from which an engine that plays learns that it is making no progress. */
export const positionWithHistory = (game: Game, node: TurnNode): Position =>
  positionAt(
    game,
    game.root,
    pathTo(node).flatMap(({ actions }) => actions),
  );

const CACHED_VIEWS = 200;
const views = new Map<string, Promise<View>>();

export function viewOf(position: Position): Promise<View> {
  const key = JSON.stringify(position);
  const view = views.get(key) ?? call('position', position);
  views.set(key, view);
  view.catch(() => views.delete(key));
  if (views.size > CACHED_VIEWS) views.delete(views.keys().next().value ?? key);
  return view;
}

export const frameOf = ({ game }: View): Frame => game.turns.at(-1)?.frame ?? game.start;

export const frameAfter = async (game: Game, node: TurnNode, actions: Action[]): Promise<Frame> =>
  frameOf(await viewOf(positionAt(game, node, actions)));
