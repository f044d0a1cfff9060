/** Games, turns and scores in words. */
import {
  type Ending,
  type Frame,
  kindOf,
  SIDES,
  type Side,
  sideOf,
  type Unit,
} from '../board/position';
import { movesOf, targetOf } from '../board/squares';
import {
  type Game,
  GLYPH,
  isMainLine,
  moverOf,
  numberOf,
  PLAYER_TAG,
  type Result,
  type Score,
  type Tags,
  type TurnNode,
  tagOf,
} from './tree';

const KIND_NAMES: Record<Unit, string> = {
  I: 'infantry',
  C: 'cavalry',
  K: 'cannon',
  W: 'swift cannon',
  R: 'relay',
  X: 'swift relay',
};

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
export const sentence = (text: string): string => capital(text) + (/[.!?]$/.test(text) ? '' : '.');
export const count = (number: number, noun: string): string =>
  `${number} ${noun}${number === 1 ? '' : 's'}`;
export const kindName = (unit: Unit): string => KIND_NAMES[kindOf(unit)] ?? 'unit';
export const unitName = (unit: Unit): string => `${capital(sideOf(unit))}’s ${kindName(unit)}`;

export const playerName = (game: { tags: Tags }, side: Side): string =>
  tagOf(game, PLAYER_TAG[side]) || capital(side);

export const nameOf = (game: { tags: Tags }): string =>
  tagOf(game, 'Event') || tagOf(game, 'GameName');

export const playersOf = (game: { tags: Tags }): string =>
  tagOf(game, 'White') || tagOf(game, 'Black')
    ? `${playerName(game, 'north')} – ${playerName(game, 'south')}`
    : '';

export const titleOf = (game: { tags: Tags }): string =>
  [nameOf(game), playersOf(game)].filter(Boolean).join(': ') || 'A Game of War';

/** By the names of the rules, of match results and of PGN's Termination tag. */
const REASONS: Record<string, string> = {
  unit_elimination: 'by destroying the army',
  arsenal_destruction: 'by destroying the arsenals',
  network_collapse: 'as the enemy’s network has collapsed',
  surrender: 'by resignation',
  mutual_defeat: 'by mutual defeat',
  turn_limit: 'at the turn limit',
  agreement: 'by agreement',
  adjudicated_win: 'by adjudication',
  adjudicated_draw: 'by adjudication',
  adjudication: 'by adjudication',
  time_forfeit: 'on time',
  crash: 'as the other engine crashed',
  hang: 'as the other engine stopped answering',
  flood: 'as the other engine wrote without end',
  refusal: 'as the other engine refused a command',
  illegal_action: 'by an illegal action',
  'time forfeit': 'on time',
  abandoned: 'by forfeit',
  'stalled connection': 'by forfeit',
  'rules infraction': 'by forfeit',
};

const isReason = (word: string): boolean => Object.hasOwn(REASONS, word);

export function endingText({ winner, reason }: Ending): string {
  const verdict = winner ? `${capital(winner)} wins` : 'Drawn';
  return isReason(reason) ? `${verdict} ${REASONS[reason]}` : verdict;
}

/** Every ending that has words. Of two names for one reason, PGN's comes first. */
export const ENDINGS: Ending[] = [...SIDES, null].flatMap((winner) =>
  ['', ...Object.keys(REASONS)].reverse().map((reason) => ({ winner, reason })),
);

export const resultOf = ({ winner }: Pick<Ending, 'winner'>): Result =>
  winner ? (winner === 'north' ? '1-0' : '0-1') : '1/2-1/2';
export const winnerOf = (result: Result): Side | null =>
  SIDES.find((winner) => resultOf({ winner }) === result) ?? null;

/** How the game ended at this node, on the board or off it. */
export function endingAt(game: Game, node: TurnNode): Ending | null {
  if (node.frame.ending) return node.frame.ending;
  if (game.result === '*' || node.children.length || !isMainLine(node)) return null;
  const reason = [node.notes.comment ?? '', tagOf(game, 'Termination')].find(isReason) ?? '';
  return { winner: winnerOf(game.result), reason };
}

/** Older matches wrote the reason's code into their last comment. */
const STORED_CODE = /(?<=^(?:Draw|\w+ wins|\w+ loses) by )\w+/m;

/** A match ends a game with a comment that only names the reason, which the result says better. */
export const commentOf = ({ notes: { comment = '' } }: TurnNode): string =>
  isReason(comment) ? '' : comment.replace(STORED_CODE, (code) => code.replaceAll('_', ' '));

export const resultText = (result: Result): string =>
  result === '*' ? 'Unfinished' : endingText({ winner: winnerOf(result), reason: '' });

/** What a turn did, such as "North moved 3 units and destroyed the cavalry on 7H." */
export function turnText(node: TurnNode): string {
  const before = node.parent?.frame;
  if (!before) return 'The first position.';
  const { effect, arsenals, offline, units } = node.frame;
  const moves = movesOf(node.actions).length;
  const target = targetOf(node.actions.at(-1) ?? '');
  const deeds = moves ? [`moved ${count(moves, 'unit')}`] : [];
  const cut = offline.filter((square) => !before.offline.includes(square));
  const enemies = cut.filter((square) => sideOf(units[square] ?? '') !== before.side);
  if (enemies.length) deeds.push(`cut off ${count(enemies.length, 'enemy unit')}`);
  for (const square of Object.keys(before.arsenals))
    if (!arsenals[square]) deeds.push(`destroyed the arsenal on ${square}`);
  for (const [square, unit] of Object.entries(effect?.removed ?? {}))
    deeds.push(`destroyed the ${kindName(unit)} on ${square}`);
  if (target && units[target])
    deeds.push(
      effect?.outcome === 'retreat'
        ? `forced the ${kindName(units[target])} on ${target} to retreat`
        : `attacked ${target} in vain`,
    );
  const list = new Intl.ListFormat('en-GB').format(deeds);
  return `${capital(before.side)} ${list || 'passed'}.`;
}

export const toMoveText = ({ side, retreat }: Frame): string =>
  retreat ? `${capital(side)} must retreat from ${retreat}` : `${capital(side)} to move`;

export function forNorth(score: Score, mover: Side): Score {
  if (mover === 'north') return score;
  return 'cp' in score ? { cp: -score.cp } : { mate: -score.mate };
}

export function scoreText(score: Score): string {
  const value = 'cp' in score ? score.cp : score.mate;
  const sign = ['−', '', '+'][Math.sign(value) + 1];
  return 'cp' in score ? sign + Math.abs(value / 100).toFixed(2) : `${sign}M${Math.abs(value)}`;
}

export const northScore = (node: TurnNode): Score | undefined =>
  node.notes.score && forNorth(node.notes.score, moverOf(node));

/** A score squeezed into -1 to 1, so that one infantry shows beside a decided game. */
export const advantage = (score: Score): number =>
  'cp' in score ? Math.tanh(score.cp / 500) : Math.sign(score.mate);

const GLYPH_SIGNS = ['!', '?', '!!', '??', '!?', '?!'];
export const glyphText = (glyph: number): string => GLYPH_SIGNS[glyph - 1] ?? `$${glyph}`;

export const FAULTS = ['blunder', 'mistake', 'dubious'] as const;
export type Fault = (typeof FAULTS)[number];

export const faultOf = (node: TurnNode): Fault | undefined =>
  FAULTS.find((fault) => node.notes.glyphs?.includes(GLYPH[fault]));

export const FAULT_NAMES: Record<Fault, string> = {
  blunder: 'blunder',
  mistake: 'mistake',
  dubious: 'dubious turn',
};

export function turnHeading(node: TurnNode): string {
  const fault = faultOf(node);
  const place = isMainLine(node) ? '' : ', in a variation';
  return `Turn ${numberOf(node)}${fault ? ` was a ${FAULT_NAMES[fault]}` : place}`;
}
