/** A game as a tree of turns, and its form in JSON (game_json.c, request.c). */
import { type Frame, SIDES, type Side, type Terrain } from '../board/position';
import type { Action } from '../board/squares';

export type Result = '*' | '1-0' | '0-1' | '1/2-1/2';
export type Tags = [name: string, value: string][];

/** The mover's: hundredths of an infantry, or turns to a win (negative for a loss). */
export type Score = { cp: number } | { mate: number };

export const GLYPH = { good: 1, mistake: 2, brilliant: 3, blunder: 4, interesting: 5, dubious: 6 };

export interface Notes {
  score?: Score;
  depth?: number;
  /** Milliseconds. */
  time?: number;
  glyphs?: number[];
  /** A comment that opens a variation. */
  preface?: string;
  /** A comment that follows the variation which this turn opens. */
  afterword?: string;
  comment?: string;
  review?: Marks;
}

/** What a review has added to a bad turn (verdict.h), as opposed to what the user has. */
export interface Marks {
  reason: string;
  /** 0 or empty where it added none. */
  glyph: number;
  better: Action[];
  /** Whether the record names those two, as reviews by release 0.1.0 do not. */
  coded: boolean;
}

export interface TurnRecord extends Notes {
  actions: Action[];
  variations?: TurnRecord[][];
}

/** What is saved. The tags hold the rules and the first position. */
export interface GameRecord {
  tags: Tags;
  result: Result;
  comment?: string;
  turns: TurnRecord[];
}

export interface ReplayedTurn extends TurnRecord {
  frame: Frame;
  variations?: ReplayedTurn[][];
}

/** A record with the position after each turn. */
export interface ReplayedGame extends GameRecord {
  terrain: Terrain;
  start: Frame;
  turns: ReplayedTurn[];
}

/** A turn, or at the root the first position. Only a leaf may be an unfinished turn. */
export interface TurnNode {
  parent: TurnNode | null;
  /** The first continues the line. */
  children: TurnNode[];
  actions: Action[];
  frame: Frame;
  notes: Notes;
}

export interface Game {
  tags: Tags;
  result: Result;
  terrain: Terrain;
  root: TurnNode;
}

function attachLine(start: TurnNode, line: ReplayedTurn[]): void {
  let parent = start;
  for (const { actions, frame, variations = [], ...notes } of line) {
    const node = { parent, children: [], actions, frame, notes };
    parent.children.push(node);
    for (const variation of variations) attachLine(parent, variation);
    parent = node;
  }
}

export function gameOf({ tags, result, terrain, start, comment, turns }: ReplayedGame): Game {
  const root = { parent: null, children: [], actions: [], frame: start, notes: { comment } };
  attachLine(root, turns);
  return { tags: [...tags], result, terrain, root };
}

/** A game of its own that starts at the node. */
export function gameFrom({ tags, terrain }: Game, { frame }: TurnNode): Game {
  return gameOf({ tags, result: '*', terrain, start: frame, turns: [] });
}

/** The node and the turns that continue its line. */
export function lineFrom(first: TurnNode | undefined): TurnNode[] {
  const line = [];
  for (let node = first; node; node = node.children[0]) line.push(node);
  return line;
}

/** The turns from the first position to the node. */
export function pathTo(last: TurnNode): TurnNode[] {
  const path = [];
  for (let node = last; node.parent; node = node.parent) path.push(node);
  return path.reverse();
}

export const lastOf = (node: TurnNode): TurnNode => lineFrom(node).at(-1) ?? node;
export const rankOf = (node: TurnNode): number => node.parent?.children.indexOf(node) ?? 0;
export const isMainLine = (node: TurnNode): boolean => pathTo(node).every((turn) => !rankOf(turn));

/** The turns that stand in place of this one, unless it is one of those itself. */
export const alternativesOf = (node: TurnNode): TurnNode[] =>
  rankOf(node) ? [] : (node.parent?.children.slice(1) ?? []);

export const moverOf = (node: TurnNode): Side => (node.parent ?? node).frame.side;
export const numberOf = (node: TurnNode): number => (node.parent ?? node).frame.turn;

export const isFinished = ({ parent, frame }: TurnNode): boolean =>
  !parent || !!frame.ending || frame.turn !== parent.frame.turn;

function recordLine<More>(
  first: TurnNode | undefined,
  more: (node: TurnNode) => More,
): (TurnRecord & More)[] {
  return lineFrom(first).map((node) => {
    const others = alternativesOf(node);
    const variations = others.length ? others.map((other) => recordLine(other, more)) : undefined;
    return { ...node.notes, actions: node.actions, variations, ...more(node) };
  });
}

/** Neither of these changes with the game. */
export function recordOf({ tags, result, root }: Game, more = (_: TurnNode) => ({})): GameRecord {
  const turns = recordLine(root.children[0], more);
  return { tags: [...tags], result, comment: root.notes.comment, turns };
}

export function replayedOf(game: Game): ReplayedGame {
  const record = recordOf(game, ({ frame }) => ({ frame }));
  return { ...record, terrain: game.terrain, start: game.root.frame } as ReplayedGame;
}

export const startsWith = (actions: Action[], prefix: Action[]): boolean =>
  prefix.every((action, index) => actions[index] === action);

/** A node's place in an address: the count of its turns, then `.turn-rank` for each branch. */
export function placeOf(node: TurnNode): string {
  const path = pathTo(node);
  const branches = path.map((turn, index) => (rankOf(turn) ? `.${index}-${rankOf(turn)}` : ''));
  return path.length + branches.join('');
}

/** The node at a place, or the nearest before it. */
export function nodeAt(root: TurnNode, place: string): TurnNode {
  const [count, ...branches] = place.split('.');
  const ranks = new Map(
    branches.map((branch) => branch.split('-').map(Number) as [number, number]),
  );
  let node = root;
  for (let index = 0; index < Number(count); index++) {
    const child = node.children[ranks.get(index) ?? 0];
    if (!child) break;
    node = child;
  }
  return node;
}

/** A tag's value, or '' where it is missing or unknown. */
export function tagOf({ tags }: { tags: Tags }, name: string): string {
  const value = tags.find(([key]) => key.toLowerCase() === name.toLowerCase())?.[1] ?? '';
  return /^[?.]*$/.test(value) ? '' : value;
}

/** An empty value removes the tag. */
export function setTag(game: { tags: Tags }, name: string, value: string): void {
  const found = game.tags.findIndex(([key]) => key.toLowerCase() === name.toLowerCase());
  const tags: Tags = value ? [[name, value]] : [];
  game.tags.splice(found < 0 ? game.tags.length : found, 1, ...tags);
}

export const PLAYER_TAG = { north: 'White', south: 'Black' };
export const typeTag = (side: Side): string => `${PLAYER_TAG[side]}Type`;

/** Whether it was begun on this board, as opposed to opened or set up for analysis. */
export const isPlayed = (game: { tags: Tags }): boolean => !!tagOf(game, typeTag('north'));
export const isLive = (game: Pick<Game, 'tags' | 'result'>): boolean =>
  isPlayed(game) && game.result === '*';

export const engineOf = (game: { tags: Tags }): Side | null =>
  SIDES.find((side) => tagOf(game, typeTag(side)) === 'program') ?? null;

export const ruleTags = (game: { tags: Tags }): Tags =>
  ['Rules', 'HouseRules', 'TurnLimit'].flatMap((name): Tags => {
    const value = tagOf(game, name);
    return value ? [[name, value]] : [];
  });
