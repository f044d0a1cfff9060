/** The requests of api.c, and their answers. */
import type { Effect, Frame, Layout, Side, Terrain, Unit } from '../board/position';
import type { Action, Square } from '../board/squares';
import type { GameRecord, ReplayedGame, Result, Score, Tags } from '../game/tree';
import { post } from './transport';
import { carried, Refusal } from './trouble';

/** The rules and a first position in tags, and the actions played from there. */
export interface Position {
  tags: Tags;
  actions?: Action[];
  typed?: string;
}

export interface Combat {
  outcome: 'capture' | 'retreat' | 'fail';
  attack: number;
  defense: number;
  terrain: number;
  attackers: Record<Square, number>;
  defenders: Record<Square, number>;
}

export interface View {
  game: ReplayedGame;
  legal: Record<Action, Effect>;
  combats: Record<Square, Combat>;
}

export interface Setup extends Pick<Layout, 'units' | 'arsenals'> {
  terrain: Terrain;
  side: Side;
  turn?: number;
  retreat?: Square | null;
}

export interface RuleBook {
  /** The switches that are on in each rule set. */
  presets: Record<string, string[]>;
  switches: Record<string, { on: string; off: string }>;
  kinds: Record<Unit, Record<'attack' | 'defense' | 'speed' | 'range' | 'count', number>>;
  deployments: string[];
}

export interface Threat {
  kind: 'capture' | 'arsenal' | 'win';
  square: Square | null;
  actions: Action[];
}

export type Summary = { tags: Tags; result: Result; length: number };
export type Unreadable = { problem: string };
export type LibraryEntry = { id: string; modified: number } & (
  | (Summary & { terrain: Terrain; frame: Frame })
  | Unreadable
);
export type Opened =
  { game: ReplayedGame; notices: string[] } | { games: (Summary | Unreadable)[]; cut: boolean };

/** The turns in a text, each with its number or 0. */
export interface Message {
  turns: { number: number; text: string }[];
  result: Result;
}

interface Calls {
  rules: [object, RuleBook];
  position: [Position, View];
  setup: [
    Position & Setup & { deploying?: boolean },
    { frame: Frame | null; problem: string | null },
  ];
  deployment: [Position & { name?: string }, ReplayedGame];
  games: [
    { offset: number; count: number; ids?: Record<string, true> },
    { games: LibraryEntry[]; total: number; folder: string },
  ];
  summaries: [object, ({ id: string } & (Summary | Unreadable))[]];
  archive: [object, { text: string; unreadable: number }];
  revision: [{ id: string }, { revision: string; deleted: boolean }];
  message: [{ text: string }, Message];
  load: [{ id: string }, { game: ReplayedGame | null; revision: string }];
  save: [{ id: string; revision: string; game: GameRecord }, { revision: string }];
  delete: [{ id: string }, object];
  replay: [{ game: GameRecord }, ReplayedGame];
  export: [{ game: GameRecord; format: string }, { text: string }];
  file: [{ number: number }, Opened];
  puzzles: [object, { text: string }];
  engine: [object, { name: string; levels: boolean; lines: boolean }];
  threats: [Position & { side: Side }, Threat[]];
  deploy: [Position & { side: Side }, Frame];
}

export interface EngineLine {
  score: Score | null;
  /** The mover's wins, draws and losses, in thousandths. */
  wdl: [number, number, number] | null;
  depth: number;
  nodes: number;
  turns: Action[][];
}

export interface Verdict {
  score: Score;
  depth: number;
  /** 0 for a turn that is good enough. */
  glyph: number;
  why: string;
  better: { actions: Action[]; score: Score } | null;
}

export interface SearchOptions {
  level?: number;
  lines?: number;
  movetime?: number;
  clock?: Record<Side | 'increment', number>;
}

const ENGINE_ATTEMPTS = 3;
export const MAX_FILE_SIZE = 64 * 2 ** 20;
export const MAX_MESSAGE_LENGTH = 20_000;

async function readAnswer<Answer>(response: Response): Promise<Answer> {
  const answer = await carried(response.json());
  if (answer.error) throw new Refusal(answer.error);
  return answer;
}

export const call = <Name extends keyof Calls>(
  name: Name,
  request: Calls[Name][0],
): Promise<Calls[Name][1]> => post(name, () => JSON.stringify(request), readAnswer<Calls[Name][1]>);

export const openBytes = (bytes: ArrayBuffer, number: number): Promise<Opened> =>
  post(`open/${number}`, () => bytes, readAnswer<Opened>);

/** The PGN of each game in a file. */
export const splitBytes = (bytes: ArrayBuffer): Promise<{ texts: string[]; unreadable: number }> =>
  post('split', () => bytes, readAnswer<{ texts: string[]; unreadable: number }>);

type Listener = (event: string, data: unknown) => unknown;

/** EventSource cannot send a body, so the events are read from the response. */
async function readEvents(response: Response, listen: Listener): Promise<void> {
  if (response.headers.get('Content-Type') !== 'text/event-stream') await readAnswer(response);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  while (reader) {
    const piece = await carried(reader.read());
    if (piece.done) break;
    const events = (rest + piece.value).split('\n\n');
    rest = events.pop() ?? '';
    for (const event of events) {
      const [, name, data] = /^event: (\w+)\ndata: (.*)$/s.exec(event) ?? [];
      if (name === 'error') throw new Refusal(JSON.parse(data ?? '').error);
      if (name) await listen(name, JSON.parse(data ?? ''));
    }
  }
}

/** The server starts a new engine after a crash, so a failure is worth another attempt. */
async function stream(
  name: string,
  request: () => object,
  listen: Listener,
  abort: AbortSignal,
): Promise<void> {
  const body = (): string => JSON.stringify(request());
  for (let attempt = 1; ; attempt++) {
    try {
      return await post(name, body, (response) => readEvents(response, listen), abort);
    } catch (error) {
      if (!(error instanceof Refusal) || attempt === ENGINE_ATTEMPTS) throw error;
    }
  }
}

/** The engine's turn. */
export async function search(
  request: Position & SearchOptions,
  abort: AbortSignal,
  onLines?: (lines: EngineLine[]) => void,
): Promise<Action[]> {
  let turn: Action[] = [];
  const listen: Listener = (event, data) => {
    if (event === 'turn') turn = data as Action[];
    else if (!abort.aborted) onLines?.(data as EngineLine[]);
  };
  await stream('search', () => request, listen, abort);
  abort.throwIfAborted();
  if (!turn.length) throw new Error('the search ended without a turn');
  return turn;
}

/** Judges each turn of the position's actions. After a failure it asks for what is still `left`. */
export const review = (
  left: () => Position,
  abort: AbortSignal,
  onVerdict: (verdict: Verdict) => unknown,
): Promise<void> => stream('review', left, (_, data) => onVerdict(data as Verdict), abort);

export const [ruleBook, engineInfo] = await Promise.all([call('rules', {}), call('engine', {})]);
