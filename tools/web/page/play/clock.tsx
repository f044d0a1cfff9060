/** Each turn keeps its time in the record. The clocks stand still while no page shows the game. */
import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import { connected } from '../app/api';
import type { Session } from '../app/session';
import { readStored, writeStored } from '../app/settings';
import { otherSide, type Side } from '../board/position';
import { isFinished, lastOf, lineFrom, moverOf, type TurnNode, tagOf } from '../game/tree';
import { capital, winFor } from '../game/words';

const TICK = 100;
const LOW_TIME = 20_000;

/** The time that the turn in progress has taken, shared by all tabs. */
interface Running {
  turn: number;
  elapsed: number;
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
    this.key = `v1:clock:${session.id}`;
  }

  private elapsedIn(turn: number): number {
    const running = readStored<Running>(localStorage, this.key);
    return running?.turn === turn ? running.elapsed : 0;
  }

  remaining(side: Side): number {
    const { game } = this.session;
    const { root } = game;
    const turns = lineFrom(root.children[0]).filter(
      (node) => moverOf(node) === side && isFinished(node),
    );
    const used = turns.reduce((sum, { notes }) => sum + (notes.time ?? 0) - this.increment, 0);
    const { frame } = lastOf(root);
    const fell =
      game.result === winFor(otherSide(side)) && tagOf(game, 'Termination') === 'time forfeit';
    return fell
      ? 0
      : Math.max(this.base - used - (frame.side === side ? this.elapsedIn(frame.turn) : 0), 0);
  }

  stamp(node: TurnNode): void {
    node.notes.time = this.elapsedIn(node.parent?.frame.turn ?? 0);
  }

  /** Adds the time since the last tick of any tab, unless the clock has been standing. */
  tick(resumed: boolean): void {
    const { game } = this.session;
    const last = lastOf(game.root);
    const { turn, side } = last.frame;
    if (game.result !== '*') return;
    const seen = Date.now();
    const gap = seen - (readStored<Running>(localStorage, this.key)?.seen ?? seen);
    const runs = !resumed && connected.value && last !== game.root;
    writeStored(localStorage, this.key, {
      turn,
      seen,
      elapsed: this.elapsedIn(turn) + (runs ? gap : 0),
    });
    this.ticks.value++;
    if (!this.remaining(side)) this.session.finish(winFor(otherSide(side)), 'time forfeit');
  }
}

export function useClock(session: Session, control: string): GameClock | null {
  const clock = useMemo(
    () => (control ? new GameClock(session, control) : null),
    [session, control],
  );
  useEffect(() => {
    if (!clock) return;
    clock.tick(true);
    session.onTurnEnd = (node) => clock.stamp(node);
    const timer = setInterval(() => clock.tick(false), TICK);
    return () => {
      clearInterval(timer);
      session.onTurnEnd = undefined;
    };
  }, [clock]);
  return clock;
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
