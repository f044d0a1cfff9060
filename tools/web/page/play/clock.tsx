/**
 * A finished turn keeps its time in the record. The browser keeps that of the turns around the
 * present one, apart from the history, so that taking a turn back returns no time to anybody.
 */
import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import type { Session } from '../app/session';
import { browserStore } from '../app/storage';
import { visible } from '../app/tasks';
import { outage } from '../app/transport';
import { otherSide, type Side } from '../board/position';
import {
  isFinished,
  lastOf,
  lineFrom,
  moverOf,
  numberOf,
  type TurnNode,
  tagOf,
} from '../game/tree';
import { capital, winnerOf } from '../game/words';

const TICK = 100;
/** After a longer gap between ticks the computer has been asleep, and the gap is not counted. */
const LONGEST_TICK = 5000;
const LOW_TIME = 20_000;
const TURNS_KEPT = 20;
const FORFEIT = 'time forfeit';

/** Shared by all tabs. */
interface Running {
  /** Milliseconds, by the numbers of turns. */
  spent: Record<number, number>;
  seen: number;
}

export class GameClock {
  readonly ticks = signal(0);
  readonly increment: number;
  private readonly base: number;
  private readonly key: string;

  constructor(
    private readonly session: Session,
    control: string,
  ) {
    [this.base = 0, this.increment = 0] = control
      .split('+')
      .map((seconds) => Number(seconds) * 1000);
    this.key = `clock:${session.id}`;
  }

  private read(): Running {
    return { spent: {}, seen: 0, ...browserStore.read<Running>(this.key) };
  }

  remaining(side: Side): number {
    const { game } = this.session;
    if (winnerOf(game.result) === otherSide(side) && tagOf(game, 'Termination') === FORFEIT)
      return 0;
    const used = lineFrom(game.root.children[0])
      .filter((node) => moverOf(node) === side && isFinished(node))
      .reduce((sum, { notes }) => sum + (notes.time ?? 0) - this.increment, 0);
    const { frame } = lastOf(game.root);
    const next = frame.turn + (frame.side === side ? 0 : 1);
    return Math.max(this.base - used - (this.read().spent[next] ?? 0), 0);
  }

  stamp(node: TurnNode): void {
    const { spent, seen } = this.read();
    const turn = numberOf(node);
    node.notes.time = spent[turn] ?? 0;
    const near = Object.entries(spent).filter(
      ([other]) => Number(other) > turn - TURNS_KEPT && Number(other) <= turn + 1,
    );
    browserStore.write(this.key, { spent: Object.fromEntries(near), seen });
  }

  /** Adds the time since the last tick of any tab, unless the clock has been standing. */
  tick(resumed: boolean): void {
    const { game } = this.session;
    const { turn, side } = lastOf(game.root).frame;
    if (game.result !== '*') return;
    const { spent, seen } = this.read();
    const gap = Date.now() - seen;
    if (!resumed && gap > 0 && gap < LONGEST_TICK) spent[turn] = (spent[turn] ?? 0) + gap;
    browserStore.write(this.key, { spent, seen: seen + gap });
    this.ticks.value++;
    if (this.remaining(side)) return;
    // With no time at all, a flag that is taken back would fall again at once.
    browserStore.write(this.key, { spent: { ...spent, [turn]: 0 }, seen: seen + gap });
    this.session.finish({ winner: otherSide(side), reason: FORFEIT });
  }
}

export function useClock(session: Session, control: string): GameClock | null {
  return useMemo(() => (control ? new GameClock(session, control) : null), [session, control]);
}

/** The clock runs from the first action, while somebody who can move has the game in view. */
export function useTicking(session: Session, clock: GameClock | null, awaited: boolean): void {
  const { result, root } = session.game;
  const runs =
    awaited && result === '*' && root.children.length > 0 && visible.value && !outage.value;
  useEffect(() => {
    session.onTurnEnd = (node) => clock?.stamp(node);
    return () => {
      session.onTurnEnd = undefined;
    };
  }, [clock]);
  useEffect(() => {
    if (!clock || !runs) return;
    clock.tick(true);
    const timer = setInterval(() => clock.tick(false), TICK);
    return () => clearInterval(timer);
  }, [clock, runs]);
}

export function ClockFace({
  clock,
  side,
}: {
  clock: GameClock;
  side: Side;
  version: number;
}): JSX.Element {
  clock.ticks.value;
  const left = clock.remaining(side);
  const seconds = Math.ceil(left / 1000);
  return (
    <span
      class={`clock${left < LOW_TIME ? ' low' : ''}`}
      role="timer"
      aria-label={`${capital(side)}’s clock`}
    >
      {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, '0')}
    </span>
  );
}
