/** Draws a position. The board in the browser and the replay page both use it. */
import type { ComponentChildren, JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { type Layout, SIDES, type Side, type Terrain } from './position';
import {
  type Action,
  COLUMNS,
  columnOf,
  type Move,
  movesOf,
  ROWS,
  rowName,
  rowOf,
  type Square,
  targetOf,
} from './squares';
import { ArsenalSymbol, GroundSymbol, UnitSymbol } from './symbols';

export const CELL = 32;
const WIDTH = COLUMNS * CELL;
const HEIGHT = ROWS * CELL;

export interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

export const WHOLE_BOARD: Box = { x: -22, y: -22, width: WIDTH + 30, height: HEIGHT + 30 };

export interface Point {
  x: number;
  y: number;
}

export function centreOf(square: Square, flipped: boolean): Point {
  const x = (columnOf(square) + 0.5) * CELL;
  const y = (rowOf(square) + 0.5) * CELL;
  return flipped ? { x: WIDTH - x, y: HEIGHT - y } : { x, y };
}

export interface Arrows {
  actions: Action[];
  style: 'played' | 'advice' | 'threat' | 'waiting';
}

const TILE = <rect x="-16" y="-16" width="32" height="32" />;
const SIGHTS = <path d="M0-17a17 17 0 1 0 .01 0M0-21v7M0 21v-7M-21 0h7M21 0h-7" />;
const BADGE = 'M11-18a7 7 0 1 0 .01 0z';
const badge = (sign: string): JSX.Element => (
  <>
    <path d={BADGE} />
    <path class="sign" d={sign} />
  </>
);

/** Marks that lie under the units. */
const UNDER = {
  arrived: TILE,
  selected: TILE,
  zone: TILE,
  step: <circle r="5" />,
  risky: <path d="M0-6.5L6.5 5h-13z" />,
  gain: <path d="M-2-7h4v5h5v4H2v5h-4V2h-5v-4h5z" />,
  fallen: <path d="M0-13l3 7l7-3l-3 7l7 4l-8 1l1 8l-7-5l-6 6l0-8l-8-2l7-4l-3-7l7 3z" />,
};

const OVER = {
  cursor: <rect x="-16" y="-16" width="32" height="32" rx="3" />,
  goal: <circle r="19" />,
  target: SIGHTS,
  cut: badge('M7.5-11h7'),
  joined: badge('M7.5-11h7M11-14.5v7'),
  danger: badge('M11-14.5v3.8M11-7.6v.1'),
  retreat: badge('M14.5-11h-7l3-3m-3 3l3 3'),
};

export interface Mark {
  square: Square;
  style: keyof typeof UNDER | keyof typeof OVER;
}

export const marksOn = (squares: (Square | null | undefined)[], style: Mark['style']): Mark[] =>
  squares.flatMap((square) => (square ? [{ square, style }] : []));

/** A unit's share of a combat, drawn as a line to the target. */
export interface Share {
  square: Square;
  target: Square;
  value: number;
  side: Side;
}

export interface BoardProps {
  terrain: Terrain;
  layout: Layout;
  /** The arsenals at the start of the game; those that are gone are drawn as ruins. */
  firstArsenals?: Layout['arsenals'];
  flipped?: boolean;
  linesOf?: Side[];
  arrows?: Arrows[];
  marks?: Mark[];
  shares?: Share[];
  /** The moves whose units slide into place, one after another. */
  slide?: Action[];
  box?: Box;
  children?: ComponentChildren;
}

const range = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

function translation(square: Square, flipped: boolean): string {
  const { x, y } = centreOf(square, flipped);
  return `translate(${x} ${y})`;
}

function drawMap(terrain: Terrain, flipped: boolean): JSX.Element {
  const checkers = range(ROWS).map((row) => `M${(row % 2) * CELL} ${(row + 0.5) * CELL}H${WIDTH}`);
  return (
    <g>
      <rect class="paper" width={WIDTH} height={HEIGHT} />
      <path class="checkers" d={checkers.join('')} />
      <path class="frontier" d={`M0 ${HEIGHT / 2}H${WIDTH}`} />
      {Object.entries(terrain).map(([square, ground]) => (
        <g key={square} transform={translation(square, flipped)}>
          <GroundSymbol ground={ground} />
        </g>
      ))}
      <rect class="rim" width={WIDTH} height={HEIGHT} />
      <g class="labels">
        {range(COLUMNS).map((column) => (
          <text key={column} x={centreOf(`${column + 1}A`, flipped).x} y="-7">
            {column + 1}
          </text>
        ))}
        {range(ROWS).map((row) => (
          <text key={rowName(row)} x="-11" y={centreOf(`1${rowName(row)}`, flipped).y + 4}>
            {rowName(row)}
          </text>
        ))}
      </g>
    </g>
  );
}

/**
 * Each line is drawn southward or eastward, so that dashes coincide where two run over the same
 * squares. The sides' lines run a little apart, so that both show.
 */
function drawLines(lines: string, side: Side, flipped: boolean): JSX.Element {
  const shift = side === 'north' ? -1.2 : 1.2;
  const paths = { straight: '', diagonal: '' };
  for (const { from, to } of movesOf(lines.split(' '))) {
    const [one, other] = [centreOf(from, flipped), centreOf(to, flipped)];
    const [start, end] = (one.y - other.y || one.x - other.x) < 0 ? [one, other] : [other, one];
    const [x, y] = start.x === end.x ? [shift, 0] : [0, shift];
    paths[start.x === end.x || start.y === end.y ? 'straight' : 'diagonal'] +=
      `M${start.x + x} ${start.y + y}L${end.x + x} ${end.y + y}`;
  }
  return (
    <g key={side} class={`lines ${side}`}>
      <path d={paths.straight} />
      <path class="diagonal" d={paths.diagonal} />
    </g>
  );
}

/** An arrow keeps clear of its unit, which stands at its head once the move is played. */
function drawArrow({ from, to }: Move, played: boolean, flipped: boolean): JSX.Element {
  const [start, end] = [centreOf(from, flipped), centreOf(to, flipped)];
  const angle = (Math.atan2(end.y - start.y, end.x - start.x) * 180) / Math.PI;
  const neck = Math.hypot(end.x - start.x, end.y - start.y) - (played ? 23 : 7);
  const tail = played ? -3 : 11;
  return (
    <path
      transform={`translate(${start.x} ${start.y}) rotate(${angle})`}
      d={`M${tail}-2H${neck}v-4l10 6l-10 6v-4H${tail}a2 2 0 0 1 0-4z`}
    />
  );
}

function drawArrows({ actions, style }: Arrows, flipped: boolean): JSX.Element {
  const targets = actions.flatMap((action) => targetOf(action) ?? []);
  return (
    <g class={`arrows ${style}`}>
      {movesOf(actions).map((move) => drawArrow(move, style === 'played', flipped))}
      {targets.map((square) => (
        <g key={square} class="sights" transform={translation(square, flipped)}>
          {SIGHTS}
        </g>
      ))}
    </g>
  );
}

function drawMarks(
  marks: Mark[],
  shapes: Partial<Record<Mark['style'], JSX.Element>>,
  flipped: boolean,
): JSX.Element {
  return (
    <g>
      {marks
        .filter(({ style }) => style in shapes)
        .map(({ square, style }) => (
          <g
            key={style + square}
            class={`mark ${style}`}
            data-square={square}
            transform={translation(square, flipped)}
          >
            {shapes[style]}
          </g>
        ))}
    </g>
  );
}

/** A unit on terrain or an arsenal is a little smaller, so that the ground still shows. */
function drawUnits(
  terrain: Terrain,
  layout: Layout,
  slide: Move[],
  flipped: boolean,
): JSX.Element[] {
  return Object.entries(layout.units).map(([square, unit]) => {
    const order = slide.findIndex(({ to }) => to === square);
    const from = slide[order]?.from;
    const [start, end] = [centreOf(from ?? square, flipped), centreOf(square, flipped)];
    const scale = terrain[square] || layout.arsenals[square] ? ' scale(.82)' : '';
    const offset = `--x:${start.x - end.x}px;--y:${start.y - end.y}px;--order:${order}`;
    return (
      <g
        key={unit + square}
        data-unit={unit}
        data-square={square}
        transform={translation(square, flipped) + scale}
      >
        <g key={from} class={from && 'slide'} style={from && offset}>
          <UnitSymbol unit={unit} offline={layout.offline.includes(square)} />
        </g>
      </g>
    );
  });
}

function drawShare({ square, target, value, side }: Share, flipped: boolean): JSX.Element {
  const [start, end] = [centreOf(square, flipped), centreOf(target, flipped)];
  return (
    <g key={square} class={`share ${side}`}>
      <path d={`M${start.x} ${start.y}L${end.x} ${end.y}`} />
      <circle cx={start.x - 9} cy={start.y + 9} r="8.5" />
      <text x={start.x - 9} y={start.y + 13}>
        {value}
      </text>
    </g>
  );
}

const isPlayed = ({ style }: Arrows): boolean => style === 'played';

export function Board(props: BoardProps): JSX.Element {
  const { terrain, layout, flipped = false, marks = [], arrows = [], box = WHOLE_BOARD } = props;
  const map = useMemo(() => drawMap(terrain, flipped), [terrain, flipped]);
  const slide = props.slide?.join() ?? '';
  const units = useMemo(
    () => drawUnits(terrain, layout, movesOf(slide.split(',')), flipped),
    [terrain, layout.units, layout.arsenals, layout.offline, slide, flipped],
  );
  return (
    <svg class="board" viewBox={`${box.x} ${box.y} ${box.width} ${box.height}`} aria-hidden="true">
      {map}
      <g>{(props.linesOf ?? SIDES).map((side) => drawLines(layout.lines[side], side, flipped))}</g>
      <g>
        {Object.entries({ ...props.firstArsenals, ...layout.arsenals }).map(([square, side]) => (
          <g key={square} transform={translation(square, flipped)}>
            <ArsenalSymbol side={side} ruined={!layout.arsenals[square]} />
          </g>
        ))}
      </g>
      {drawMarks(marks, UNDER, flipped)}
      <g>{arrows.filter(isPlayed).map((some) => drawArrows(some, flipped))}</g>
      <g>{units}</g>
      <g>{arrows.filter((some) => !isPlayed(some)).map((some) => drawArrows(some, flipped))}</g>
      <g>{props.shares?.map((share) => drawShare(share, flipped))}</g>
      {drawMarks(marks, OVER, flipped)}
      {props.children}
    </svg>
  );
}
