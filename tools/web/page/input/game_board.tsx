/** The board of an open game: picking a unit up, seeing what a move would do, and playing it. */
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { Combat, View } from '../app/api';
import { notify, report } from '../app/notices';
import { frameOf, viewOf } from '../app/positions';
import type { Session } from '../app/session';
import { useResult } from '../app/tasks';
import { outage } from '../app/transport';
import { type Arrows, type Mark, marksOn, type Share } from '../board/board';
import { type Effect, type Frame, sideOf } from '../board/position';
import { type Action, type Move, moveOf, movesOf, type Square, targetOf } from '../board/squares';
import { lastTurn } from '../game/last_turn';
import { useKeys } from '../ui/keys';
import { BoardInput } from './board_input';

/** Plays for the user; undefined while the user may only look. */
export type Player = ((actions: Action[]) => Promise<boolean>) | undefined;

/** The legal move from the selected unit to the square that is pointed at. */
export function pointedMove({
  selected,
  pointed,
  view,
}: Session): (Move & { effect: Effect }) | null {
  const [from, to] = [selected.value, pointed.value];
  const effect = from && to && view.value?.legal[from + to];
  return from && to && effect ? { from, to, effect } : null;
}

/** The unit whose combat is shown. */
export function inspected({ selected, pointed, place }: Session): Square | undefined {
  const { units } = place.value.frame;
  return [pointed.value, selected.value].find(
    (square): square is Square => !!square && !!units[square],
  );
}

function destinations(view: View, frame: Frame, from: Square): Mark[] {
  return Object.entries(view.legal).flatMap(([action, { cut, joined, outcome }]): Mark[] => {
    const move = moveOf(action);
    if (move?.from !== from) return [];
    const isOurs = (square: Square): boolean =>
      square === move.to || sideOf(frame.units[square] ?? '') === frame.side;
    const gains =
      outcome === 'arsenal' || joined.some(isOurs) || cut.some((square) => !isOurs(square));
    return [{ square: move.to, style: cut.some(isOurs) ? 'risky' : gains ? 'gain' : 'step' }];
  });
}

function sharesOf(combat: Combat | undefined, target: Square, { units }: Frame): Share[] {
  if (!combat?.attack) return [];
  return Object.entries({ ...combat.attackers, ...combat.defenders }).map(([square, value]) => ({
    square,
    target,
    value,
    side: sideOf(units[square] ?? ''),
  }));
}

interface GameBoardProps {
  session: Session;
  play: Player;
  arrows?: Arrows[];
  marks?: Mark[];
  /** Another position to show for the moment. */
  preview?: Frame;
}

export function GameBoard({
  session,
  play,
  arrows = [],
  marks = [],
  preview,
}: GameBoardProps): JSX.Element {
  const { game, selected, pointed } = session;
  const { frame, actions, fresh } = session.place.value;
  const view = session.view.value;
  const select = (square: Square | null): void => {
    // A unit that owes a retreat stays in hand, as no other may move.
    selected.value = square ?? (play ? frame.retreat : null);
  };
  const isOurs = (square: Square | null): boolean => {
    const unit = square && frame.units[square];
    return !!play && !!unit && sideOf(unit) === frame.side;
  };
  useKeys({ Escape: () => select(null) });
  useLayoutEffect(() => {
    if (play && frame.retreat) select(frame.retreat);
  }, [frame, !play]);

  // This also fetches the answer that a click would need.
  const move = play ? pointedMove(session) : null;
  const tried = move && move.from + move.to;
  const after = useResult(
    async () => tried && frameOf(await viewOf(session.position([tried]))),
    [tried, frame],
  );

  const attack = async (square: Square): Promise<void> => {
    const combat = (await viewOf(session.position())).combats[square];
    if (combat?.outcome === 'fail')
      notify(`That attack would fail: ${combat.attack} against ${combat.defense}`);
    else if (session.place.peek().frame.turn === frame.turn) await play?.([`x${square}`]);
  };
  const moveTo = (from: Square, to: Square): void => {
    selected.value = null;
    play?.([from + to]).then((played) => played || selected.value || select(null));
  };
  const tap = (square: Square): void => {
    const from = selected.value;
    if (!frame.units[square]) from && isOurs(from) ? moveTo(from, square) : select(null);
    else if (square !== from) select(square);
    else if (play && !isOurs(square)) attack(square).catch(report);
    else select(null);
  };
  const drop = (from: Square, to: Square | null): void => {
    if (!to || to === from) return;
    if (frame.units[to] && !isOurs(to)) select(to);
    else moveTo(from, to);
  };

  const legal = Object.keys((play && view?.legal) || {});
  const targets = legal.flatMap((action) => targetOf(action) ?? []);
  const steps =
    view && selected.value && isOurs(selected.value)
      ? destinations(view, frame, selected.value)
      : [];
  const movers = new Set(movesOf(legal).map(({ from }) => from));
  const target = inspected(session);
  const played = lastTurn(actions, frame);
  const shares = target && !move ? sharesOf(view?.combats[target], target, frame) : [];
  // Arrows would hide the shares of a unit that is pointed at.
  const plain = shares.length > 0 && target === pointed.value;
  const waiting = outage.value ? session.waiting.value.flatMap((input) => input.actions) : [];
  const scene = preview
    ? { layout: preview, arrows }
    : {
        layout: after ? { ...frame, lines: after.lines } : frame,
        arrows: plain
          ? []
          : [...played.arrows, ...arrows, { actions: waiting, style: 'waiting' as const }],
        slide: fresh,
        shares,
        marks: [
          ...played.marks,
          ...marksOn([selected.value], 'selected'),
          ...steps,
          ...marksOn(targets, 'target'),
          ...marks,
          ...marksOn(move?.effect.cut ?? [], 'cut'),
          ...marksOn(move?.effect.joined ?? [], 'joined'),
        ],
      };
  return (
    <BoardInput
      {...scene}
      terrain={game.terrain}
      firstArsenals={game.root.frame.arsenals}
      scene={frame.turn}
      stops={steps.length ? steps.map(({ square }) => square) : [...movers, ...targets]}
      onTap={tap}
      onPoint={(square) => {
        pointed.value = square;
      }}
      canDrag={isOurs}
      onDragStart={select}
      onDrop={drop}
    />
  );
}
