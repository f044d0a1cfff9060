/** A board that takes the mouse, touch and the keyboard, and knows nothing of what they mean. */
import type { JSX, TargetedPointerEvent } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { flipped, linesShown } from '../app/settings';
import {
  Board,
  type BoardProps,
  type Box,
  CELL,
  centreOf,
  marksOn,
  type Point,
  WHOLE_BOARD,
} from '../board/board';
import { COLUMNS, columnOf, ROWS, rowOf, type Square, squareAt } from '../board/squares';
import { UnitSymbol } from '../board/symbols';
import { capital, unitName } from '../game/words';
import { IconButton } from '../ui/controls';
import { useKeys } from '../ui/keys';

/** A finger cannot choose among smaller squares, so the first touch zooms in. In pixels. */
const SMALLEST_TOUCH = 24;
const DRAG_DISTANCE = 6;
const ZOOM = 2.2;
const RULER = 14;

const ARROWS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export interface BoardInputProps extends BoardProps {
  onTap: (square: Square) => void;
  onPoint?: (square: Square | null) => void;
  canDrag?: (square: Square) => boolean;
  onDragStart?: (square: Square) => void;
  onDrop?: (from: Square, to: Square | null) => void;
  /** For the further squares of a stroke that began with a tap. */
  onPaint?: (square: Square) => void;
  /** The squares that N and P walk through. */
  stops?: Square[];
  /** When it changes, the board zooms out. */
  scene?: unknown;
}

interface Gesture {
  kind: 'press' | 'drag' | 'pan' | 'paint';
  square: Square | null;
  screen: Point;
  /** Where a stroke has got to. */
  brush: Point;
  centre: Point | null;
  coarse: boolean;
}

function boxAround(centre: Point | null): Box {
  if (!centre) return WHOLE_BOARD;
  const [width, height] = [WHOLE_BOARD.width / ZOOM, WHOLE_BOARD.height / ZOOM];
  const within = (value: number, low: number, room: number): number =>
    Math.min(Math.max(value, low), low + room);
  return {
    x: within(centre.x - width / 2, WHOLE_BOARD.x, WHOLE_BOARD.width - width),
    y: within(centre.y - height / 2, WHOLE_BOARD.y, WHOLE_BOARD.height - height),
    width,
    height,
  };
}

function squareUnder({ x, y }: Point): Square | null {
  const [column, row] = [Math.floor(x / CELL), Math.floor(y / CELL)];
  return flipped.value ? squareAt(COLUMNS - 1 - column, ROWS - 1 - row) : squareAt(column, row);
}

/** A quick stroke is reported only every few squares. */
function squaresBetween(from: Point, to: Point): Square[] {
  const [x, y] = [to.x - from.x, to.y - from.y];
  const steps = Math.ceil(Math.max(Math.abs(x), Math.abs(y)) / CELL);
  return Array.from({ length: steps }, (_, step) => (step + 1) / steps).flatMap(
    (share) => squareUnder({ x: from.x + x * share, y: from.y + y * share }) ?? [],
  );
}

function describe({ terrain, layout }: BoardProps, square: Square): string {
  const unit = layout.units[square];
  const arsenal = layout.arsenals[square];
  const facts = [
    square,
    unit && unitName(unit),
    layout.offline.includes(square) && 'offline',
    arsenal ? `${capital(arsenal)}’s arsenal` : terrain[square],
  ];
  return facts.filter(Boolean).join(', ');
}

/** A square's column and row, at the edges of what is shown. */
function drawCoordinates(square: Square, box: Box): JSX.Element[] {
  const { x, y } = centreOf(square, flipped.value);
  const labels = [
    [`${x} ${box.y + 11}`, columnOf(square) + 1],
    [`${box.x + 11} ${y}`, square.at(-1)],
  ];
  return labels.map(([place, name]) => (
    <g key={name} class="coordinate" transform={`translate(${place})`}>
      <rect x="-10" y="-8.5" width="20" height="17" rx="4" />
      <text y="4">{name}</text>
    </g>
  ));
}

/** The board's own labels are out of sight while it is zoomed. */
function drawRulers({ x, y, width, height }: Box): JSX.Element {
  const labels = (
    squares: (Square | null)[],
    name: (square: Square) => string,
    place: (centre: Point) => Point,
  ): JSX.Element[] =>
    squares
      .flatMap((square) => square ?? [])
      .map((square) => (
        <text key={square} {...place(centreOf(square, flipped.value))}>
          {name(square)}
        </text>
      ));
  const columns = Array.from({ length: COLUMNS }, (_, column) => squareAt(column, 0));
  const rows = Array.from({ length: ROWS }, (_, row) => squareAt(0, row));
  return (
    <g class="rulers">
      <rect x={x} y={y} width={width} height={RULER} />
      <rect x={x} y={y} width={RULER} height={height} />
      {labels(
        columns,
        (square) => square.slice(0, -1),
        (centre) => ({ x: centre.x, y: y + 10.5 }),
      )}
      {labels(
        rows,
        (square) => square.slice(-1),
        (centre) => ({ x: x + RULER / 2, y: centre.y + 4 }),
      )}
      <rect class="corner" x={x} y={y} width={RULER} height={RULER} />
    </g>
  );
}

export function BoardInput(props: BoardInputProps): JSX.Element {
  const { layout, onTap, stops = [] } = props;
  const surface = useRef<HTMLDivElement>(null);
  const gesture = useRef<Gesture | null>(null);
  const [centre, setCentre] = useState<Point | null>(null);
  const [dragged, setDragged] = useState<{ from: Square; at: Point } | null>(null);
  const [cursor, setCursor] = useState<Square | null>(null);
  const [pointed, setPointed] = useState<Square | null>(null);
  const onPoint = (square: Square | null): void => {
    setPointed(square);
    props.onPoint?.(square);
  };
  const box = boxAround(centre);
  useLayoutEffect(() => setCentre(null), [props.scene]);
  useKeys({ b: () => surface.current?.focus() });

  const locate = (event: TargetedPointerEvent<HTMLDivElement>): { point: Point; scale: number } => {
    const { left, top, width } = event.currentTarget.getBoundingClientRect();
    const scale = width / box.width;
    return {
      point: {
        x: box.x + (event.clientX - left) / scale,
        y: box.y + (event.clientY - top) / scale,
      },
      scale,
    };
  };

  const press = (event: TargetedPointerEvent<HTMLDivElement>): void => {
    if (event.button || !event.isPrimary) return;
    // The focus stays off the board, so that the arrow keys go on stepping through the game.
    event.preventDefault();
    (document.activeElement as HTMLElement | null)?.blur();
    event.currentTarget.setPointerCapture(event.pointerId);
    const { point, scale } = locate(event);
    const square = squareUnder(point);
    const touch = event.pointerType === 'touch';
    const coarse = touch && !centre && scale * CELL < SMALLEST_TOUCH;
    const paints = props.onPaint && square && !coarse && !(touch && centre);
    gesture.current = {
      kind: paints ? 'paint' : 'press',
      square,
      screen: { x: event.clientX, y: event.clientY },
      brush: point,
      centre: centre && { x: box.x + box.width / 2, y: box.y + box.height / 2 },
      coarse,
    };
    if (paints) onTap(square);
  };

  const move = (event: TargetedPointerEvent<HTMLDivElement>): void => {
    const { point, scale } = locate(event);
    const square = squareUnder(point);
    const now = gesture.current;
    if (event.pointerType !== 'touch' || now?.kind === 'drag') onPoint(square);
    if (!now || !event.isPrimary) return;
    const [x, y] = [event.clientX - now.screen.x, event.clientY - now.screen.y];
    if (now.kind === 'press' && !now.coarse && Math.hypot(x, y) > DRAG_DISTANCE) {
      if (now.square && props.canDrag?.(now.square)) {
        now.kind = 'drag';
        props.onDragStart?.(now.square);
      } else if (now.centre) now.kind = 'pan';
    }
    if (now.kind === 'drag' && now.square) setDragged({ from: now.square, at: point });
    if (now.kind === 'pan' && now.centre)
      setCentre({ x: now.centre.x - x / scale, y: now.centre.y - y / scale });
    if (now.kind !== 'paint') return;
    for (const crossed of squaresBetween(now.brush, point)) {
      if (crossed !== now.square) props.onPaint?.(crossed);
      now.square = crossed;
    }
    now.brush = point;
  };

  const cancel = (): void => {
    gesture.current = null;
    setDragged(null);
  };

  const release = (event: TargetedPointerEvent<HTMLDivElement>): void => {
    const { point } = locate(event);
    const { kind, square, coarse } = gesture.current ?? {};
    cancel();
    if (!square) return;
    if (kind === 'drag') props.onDrop?.(square, squareUnder(point));
    if (kind !== 'press') return;
    if (coarse) setCentre(point);
    if (!coarse || props.canDrag?.(square)) onTap(square);
  };

  const moveCursor = (square: Square | null | undefined): void => {
    if (!square) return;
    setCursor(square);
    onPoint(square);
    if (centre) setCentre(centreOf(square, flipped.value));
  };

  const type = (event: KeyboardEvent): void => {
    const [x, y] = ARROWS[event.key] ?? [];
    const stop = stops.indexOf(cursor ?? '');
    if (!cursor || event.ctrlKey || event.metaKey || event.altKey) return;
    if (x !== undefined && y !== undefined) {
      const stride = (flipped.value ? -1 : 1) * (event.shiftKey ? 4 : 1);
      moveCursor(squareAt(columnOf(cursor) + x * stride, rowOf(cursor) + y * stride));
    } else if (event.key === 'n') moveCursor(stops[(stop + 1) % stops.length]);
    else if (event.key === 'p') moveCursor(stops.at(Math.max(stop, 0) - 1));
    else if (event.key === 'Enter' || event.key === ' ') onTap(cursor);
    else return;
    event.preventDefault();
  };

  const unit = dragged && layout.units[dragged.from];
  return (
    <div class="stage">
      <div
        ref={surface}
        class="surface"
        role="application"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the board is worked with the keyboard
        tabIndex={0}
        aria-label="The board. Arrows move the cursor, N finds the next unit, and Enter chooses."
        onPointerDown={press}
        onPointerMove={move}
        onPointerUp={release}
        onPointerCancel={cancel}
        onPointerLeave={() => onPoint(null)}
        onKeyDown={type}
        onFocus={() => moveCursor(stops[0] ?? '13J')}
        onBlur={() => {
          setCursor(null);
          onPoint(null);
        }}
      >
        <Board
          {...props}
          box={box}
          flipped={flipped.value}
          linesOf={linesShown.value}
          marks={[...(props.marks ?? []), ...marksOn([cursor], 'cursor')]}
        >
          {centre && drawRulers(box)}
          {pointed && drawCoordinates(pointed, box)}
          {unit && (
            <g class="dragged" transform={`translate(${dragged.at.x} ${dragged.at.y}) scale(1.2)`}>
              <UnitSymbol unit={unit} />
            </g>
          )}
        </Board>
      </div>
      {centre && (
        <div class="zoom">
          <IconButton icon="zoomOut" label="Show the whole board" onClick={() => setCentre(null)} />
        </div>
      )}
      <p class="unseen" aria-live="polite">
        {cursor && describe(props, cursor)}
      </p>
    </div>
  );
}
