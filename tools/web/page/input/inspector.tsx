/** What is pointed at, in words: a unit's combat sum, or what a move would cut and reconnect. */
import type { JSX } from 'preact';
import { type Combat, ruleBook } from '../app/api';
import { type Session, turnInProgress } from '../app/session';
import { type Effect, type Frame, kindOf, SIDES, sideOf, type Unit } from '../board/position';
import type { Move, Square } from '../board/squares';
import { GroundSymbol, Inline, UnitSymbol } from '../board/symbols';
import { capital, count, turnText, unitName } from '../game/words';
import { Button } from '../ui/controls';
import { forDevice } from '../ui/device';
import { inspected, type Player, pointedMove } from './game_board';

const VERDICTS = {
  capture: 'An attack now would destroy it.',
  retreat: 'An attack now would force it to retreat.',
  fail: 'An attack now would fail.',
};

const HOW_TO_PLAY =
  '[Click|Tap] or drag a unit to move it. [Click|Tap] a ringed enemy twice to attack.';
const HOW_TO_LOOK = '[Point at|Tap] a unit for its combat sum.';

function statsText(unit: Unit): string {
  const { attack, defense, speed, range } = ruleBook.kinds[kindOf(unit)] ?? {};
  return `attack ${attack} · defense ${defense} · speed ${speed}${range ? ` · range ${range}` : ''}`;
}

function Sum(props: {
  name: string;
  total: number;
  shares: Record<Square, number>;
  frame: Frame;
  children?: JSX.Element | false;
}): JSX.Element {
  return (
    <p class="sum">
      <span>{props.name}</span> <b>{props.total}</b>
      {Object.entries(props.shares).map(([square, value]) => {
        const unit = props.frame.units[square] ?? '';
        return (
          <span
            key={square}
            class="term"
            role="img"
            aria-label={`${value} from ${unitName(unit)} on ${square}`}
          >
            <Inline>
              <UnitSymbol unit={unit} />
            </Inline>
            {value}
          </span>
        );
      })}
      {props.children}
    </p>
  );
}

function UnitCard(props: {
  session: Session;
  square: Square;
  combat: Combat;
  play: Player;
}): JSX.Element {
  const { session, square, combat, play } = props;
  const { frame } = session.place.value;
  const unit = frame.units[square] ?? '';
  const ground = session.game.terrain[square];
  const state = [
    frame.offline.includes(square) && 'offline',
    frame.moved.includes(square) && 'has moved',
  ];
  const attack = `x${square}`;
  return (
    <>
      <p>
        <b>
          {unitName(unit)} on {square}
        </b>{' '}
        <small>{state.filter(Boolean).join(', ')}</small>
      </p>
      <Sum name="Attackers" total={combat.attack} shares={combat.attackers} frame={frame} />
      <Sum name="Defenders" total={combat.defense} shares={combat.defenders} frame={frame}>
        {!!ground && combat.terrain > 0 && (
          <span class="term" role="img" aria-label={`${combat.terrain} from the ${ground}`}>
            <Inline>
              <GroundSymbol ground={ground} />
            </Inline>
            {combat.terrain}
          </span>
        )}
      </Sum>
      {play && session.view.value?.legal[attack] ? (
        <Button primary onClick={() => play([attack])}>
          {combat.outcome === 'capture' ? 'Attack and destroy it' : 'Attack and force a retreat'}
        </Button>
      ) : (
        <small class={combat.outcome}>
          {combat.attack ? VERDICTS[combat.outcome] : capital(statsText(unit))}
        </small>
      )}
    </>
  );
}

function MoveCard({
  from,
  to,
  effect,
  frame,
}: Move & { effect: Effect; frame: Frame }): JSX.Element {
  const changes = (verb: string, squares: Square[]): string[] =>
    SIDES.flatMap((side) => {
      const own = squares.filter(
        (square) => sideOf(frame.units[square === to ? from : square] ?? '') === side,
      );
      const noun = side === frame.side ? 'own unit' : 'enemy unit';
      return own.length ? [`${verb} ${count(own.length, noun)}: ${own.join(', ')}.`] : [];
    });
  const lines = [
    ...(effect.outcome === 'arsenal' ? ['Destroys the arsenal.'] : []),
    ...changes('Cuts off', effect.cut),
    ...changes('Reconnects', effect.joined),
  ];
  return (
    <>
      <b>
        {from} to {to}
      </b>
      <p>{lines.join(' ') || 'No unit is cut off or reconnected.'}</p>
    </>
  );
}

const GROUND_TEXTS = {
  mountain: 'No unit enters a mountain, and no line crosses one.',
  pass: 'A pass adds 2 to the defense, and cannot be charged.',
  fortress: 'A fortress adds 4 to the defense, and cannot be charged.',
};

/** What stands on an empty square, if anything does. */
function groundText({ game, place, pointed }: Session): string | undefined {
  const square = pointed.value ?? '';
  const [ground, owner] = [game.terrain[square], place.value.frame.arsenals[square]];
  if (owner)
    return `${capital(owner)}’s arsenal sends lines in eight directions. An enemy destroys it by moving onto it.`;
  if (game.root.frame.arsenals[square]) return 'This arsenal has been destroyed.';
  return ground && GROUND_TEXTS[ground];
}

export function Inspector({ session, play }: { session: Session; play: Player }): JSX.Element {
  const place = session.place.value;
  const move = play && pointedMove(session);
  const square = inspected(session);
  const combat = square && session.view.value?.combats[square];
  const { start } = turnInProgress(place);
  const idle = (
    <>
      {start.parent && <p>{turnText(start)}</p>}
      <small>{groundText(session) ?? forDevice(`${play ? HOW_TO_PLAY : ''} ${HOW_TO_LOOK}`)}</small>
    </>
  );
  return (
    <section class="inspector" aria-label="Details" aria-live="polite">
      {move ? (
        <MoveCard {...move} frame={place.frame} />
      ) : combat ? (
        <UnitCard {...{ session, square, combat, play }} />
      ) : (
        idle
      )}
    </section>
  );
}
