/** Who plays each side, and what each has left. */
import type { JSX } from 'preact';
import { type Frame, offlineOf, SIDES, type Side, unitsOf } from '../board/position';
import type { Game } from './tree';
import { capital, count, playerName } from './words';

interface PlayersProps {
  game: Game;
  frame: Frame;
  toMove: Side | null;
  clock?: (side: Side) => JSX.Element | null;
}

export function Players({ game, frame, toMove, clock }: PlayersProps): JSX.Element {
  return (
    <div class="players">
      {SIDES.map((side) => {
        const name = playerName(game, side);
        const offline = offlineOf(frame, side).length;
        const facts = [
          name !== capital(side) && capital(side),
          count(Object.keys(unitsOf(frame.units, side)).length, 'unit'),
          offline && `${offline} offline`,
        ];
        return (
          <div key={side} class={`player ${side}${side === toMove ? ' active' : ''}`}>
            <strong title={name}>
              <span class="token" />
              {name.replace(/ (?=\d+$)/, '\u00a0')}
            </strong>
            <small>{facts.filter(Boolean).join(' · ')}</small>
            {clock?.(side)}
          </div>
        );
      })}
    </div>
  );
}
