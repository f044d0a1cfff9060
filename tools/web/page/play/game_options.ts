/** What a game is played under, which its PGN tags keep. */
import { call, engineInfo } from '../app/api';
import { Undoable } from '../app/history';
import { go } from '../app/router';
import type { Session } from '../app/session';
import { remembered, WORK_IN_HAND } from '../app/settings';
import { addGame } from '../app/store';
import { SIDES, type Side, type Units } from '../board/position';
import {
  engineOf,
  type Game,
  PLAYER_TAG,
  ruleTags,
  setTag,
  type Tags,
  tagOf,
  typeTag,
} from '../game/tree';

export const FREE = 'free';

export interface GameOptions {
  /** The engine's side, or null for two people. */
  engine: Side | null;
  level: number;
  /** Empty for the usual ones. */
  names: Record<Side, string>;
  rules: Tags;
  /** A published one, FREE, or empty for the rule set's own. */
  deployment: string;
  /** Seconds for the game and for each turn, as in 600+10; empty for no clocks. */
  clock: string;
  /** The game's name. */
  title?: string;
}

export const lastOptions = remembered<GameOptions>('options', {
  engine: 'south',
  level: 2,
  names: { north: '', south: '' },
  rules: [['Rules', 'standard']],
  deployment: '',
  clock: '',
});

/** A game whose armies are being placed: those that stand, and the one in hand. */
export interface Deployment {
  options: GameOptions;
  settled: Units;
  units: Units;
}

export const deploying = new Undoable(
  remembered<Deployment | null>('deployment', null, WORK_IN_HAND),
  'deployment',
);

export function optionsOf(game: Game): GameOptions {
  const engine = engineOf(game);
  const name = (side: Side): string => (side === engine ? '' : tagOf(game, PLAYER_TAG[side]));
  return {
    engine,
    level: Number(tagOf(game, 'Level')) || 0,
    names: { north: name('north'), south: name('south') },
    rules: ruleTags(game),
    deployment: tagOf(game, 'Deployment'),
    clock: /^\d+\+\d+$/.exec(tagOf(game, 'TimeControl'))?.[0] ?? '',
  };
}

const engineName = (level: number): string =>
  engineInfo.levels ? `${engineInfo.name.split(' ')[0]}, level ${level}` : engineInfo.name;

export async function createGame(
  options: GameOptions,
  kfen?: string,
  draft = false,
): Promise<Session> {
  const { engine, level, rules, deployment } = options;
  const start = kfen ?? (await call('deployment', { tags: rules, name: deployment })).start.kfen;
  const nameOf = (side: Side): string =>
    side === engine ? engineName(level) : options.names[side] || (engine ? 'You' : '?');
  const tags: Tags = [
    ['Date', new Date().toLocaleDateString('sv').replaceAll('-', '.')],
    ['White', nameOf('north')],
    ['Black', nameOf('south')],
    ['Result', '*'],
    ...rules,
    ['FEN', start],
  ];
  const game = { tags };
  for (const side of SIDES) setTag(game, typeTag(side), side === engine ? 'program' : 'human');
  setTag(game, 'Event', options.title ?? '');
  setTag(game, 'Level', engine ? String(level) : '');
  setTag(game, 'TimeControl', options.clock);
  setTag(game, 'Deployment', deployment);
  return addGame(tags, draft);
}

async function start(options: GameOptions, kfen?: string): Promise<void> {
  if (options.deployment === FREE && !kfen) {
    // Armies that this replaces can be had back with Undo.
    const fresh = { options, settled: {}, units: {} };
    if (deploying.state.value) deploying.change(fresh);
    else deploying.state.value = fresh;
    go('deploy');
  } else go('play', (await createGame(options, kfen)).id);
}

let starting: Promise<void> | undefined;

/** Asking again, while the server has yet to answer, starts no second game. */
export function startGame(options: GameOptions, kfen?: string): Promise<void> {
  starting ??= start(options, kfen).finally(() => {
    starting = undefined;
  });
  return starting;
}
