/** A position as the C code describes it (game_json.c). The page derives no rule from it. */
import type { Square } from './squares';

export type Side = 'north' | 'south';
export const SIDES: Side[] = ['north', 'south'];
export const otherSide = (side: Side): Side => (side === 'north' ? 'south' : 'north');

/** A unit's KFEN letter, in upper case for North. */
export type Unit = string;
export const KINDS: Unit[] = ['I', 'C', 'K', 'W', 'R', 'X'];
export const sideOf = (unit: Unit): Side => (unit < 'a' ? 'north' : 'south');
export const kindOf = (unit: Unit): Unit => unit.toUpperCase();
export const unitOf = (side: Side, kind: Unit): Unit =>
  side === 'north' ? kind : kind.toLowerCase();

export type Ground = 'mountain' | 'pass' | 'fortress';
export type Terrain = Record<Square, Ground>;
export type Units = Record<Square, Unit>;

/** What the board draws on the terrain. */
export interface Layout {
  units: Units;
  arsenals: Record<Square, Side>;
  offline: Square[];
  /** The lines of communication, each written like a move from its source to its end. */
  lines: Record<Side, string>;
}

/** What an action did. */
export interface Effect {
  outcome: 'move' | 'arsenal' | 'pass' | 'capture' | 'retreat' | 'fail';
  removed: Units;
  cut: Square[];
  joined: Square[];
}

export interface Ending {
  winner: Side | null;
  reason: string;
}

export interface Frame extends Layout {
  /** Empty in a replay page, which has no server to send it to. */
  kfen: string;
  turn: number;
  side: Side;
  movesLeft: number;
  moved: Square[];
  retreat: Square | null;
  ending: Ending | null;
  /** Of the action that led here. */
  effect: Effect | null;
}

export const unitsOf = (units: Units, side: Side): Units =>
  Object.fromEntries(Object.entries(units).filter(([, unit]) => sideOf(unit) === side));

export const offlineOf = (layout: Layout, side: Side): Square[] =>
  layout.offline.filter((square) => sideOf(layout.units[square] ?? '') === side);
