/** Squares and actions, as the protocol writes them: 7H, 6G7H, x7H, pass. */

export type Square = string;
export type Action = string;

export const COLUMNS = 25;
export const ROWS = 20;

export const columnOf = (square: Square): number => Number.parseInt(square, 10) - 1;
export const rowOf = (square: Square): number => square.charCodeAt(square.length - 1) - 65;
export const rowName = (row: number): string => String.fromCharCode(65 + row);

export function squareAt(column: number, row: number): Square | null {
  const exists = column >= 0 && column < COLUMNS && row >= 0 && row < ROWS;
  return exists ? `${column + 1}${rowName(row)}` : null;
}

export interface Move {
  from: Square;
  to: Square;
}

export function moveOf(action: Action): Move | null {
  const [, from, to] = /^(\d+[A-T])(\d+[A-T])$/.exec(action) ?? [];
  return from && to ? { from, to } : null;
}

export const movesOf = (actions: Action[]): Move[] =>
  actions.flatMap((action) => moveOf(action) ?? []);

export const targetOf = (action: Action): Square | null =>
  action.startsWith('x') ? action.slice(1) : null;
