/** The scores of the main line, for North, with its bad turns. */
import type { JSX, TargetedPointerEvent } from 'preact';
import { useMemo } from 'preact/hooks';
import { lineFrom, moverOf, numberOf, pathTo, rankOf, type TurnNode } from './tree';
import { advantage, FAULTS, faultOf, northScore } from './words';

const WIDTH = 360;
const HEIGHT = 92;

/** North's advantage after each node of the line. A turn with no score keeps the last. */
function advantages(line: TurnNode[]): number[] {
  let last = 0;
  return line.map((node) => {
    const score = northScore(node);
    if (score) last = advantage(score);
    return last;
  });
}

/** The turns marked as bad, worst first. */
export function worstTurns(root: TurnNode): TurnNode[] {
  const line = lineFrom(root);
  const values = advantages(line);
  const judged = line.flatMap((node, index) => {
    const fault = faultOf(node);
    const change = (values[index] ?? 0) - (values[index - 1] ?? 0);
    const loss = moverOf(node) === 'north' ? -change : change;
    return fault ? [{ node, grade: FAULTS.indexOf(fault), loss }] : [];
  });
  return judged.sort((a, b) => a.grade - b.grade || b.loss - a.loss).map(({ node }) => node);
}

const xOf = (index: number, length: number): number => 6 + ((WIDTH - 12) * index) / (length - 1);

function drawCurve(line: TurnNode[], worst: TurnNode | undefined): JSX.Element {
  const points = advantages(line).map((value, index) => ({
    x: xOf(index, line.length),
    y: HEIGHT / 2 - value * (HEIGHT / 2 - 7),
  }));
  const outline = points.map(({ x, y }) => `L${x.toFixed(1)} ${y.toFixed(1)}`).join('');
  const area = `M6 ${HEIGHT / 2}${outline}V${HEIGHT / 2}z`;
  return (
    <>
      <clipPath id="upper-half">
        <rect width={WIDTH} height={HEIGHT / 2} />
      </clipPath>
      <clipPath id="lower-half">
        <rect y={HEIGHT / 2} width={WIDTH} height={HEIGHT / 2} />
      </clipPath>
      <path class="area north" d={area} clip-path="url(#upper-half)" />
      <path class="area south" d={area} clip-path="url(#lower-half)" />
      <path class="axis" d={`M0 ${HEIGHT / 2}H${WIDTH}`} />
      <text x="6" y="13">
        North
      </text>
      <text x="6" y={HEIGHT - 6}>
        South
      </text>
      {line.map((node, index) => {
        const fault = faultOf(node);
        const { x, y } = points[index] ?? { x: 0, y: 0 };
        const style = `dot ${fault}${node === worst ? ' worst' : ''}`;
        return (
          fault && <circle key={x} class={style} cx={x} cy={y} r={node === worst ? 5.5 : 3.2} />
        );
      })}
    </>
  );
}

interface GraphProps {
  root: TurnNode;
  /** Changes whenever the tree does. */
  version: number;
  current: TurnNode;
  onSelect: (node: TurnNode) => void;
}

export function Graph({ root, version, current, onSelect }: GraphProps): JSX.Element | null {
  const { line, worst, curve } = useMemo(() => {
    const line = lineFrom(root);
    const [worst] = worstTurns(root);
    return { line, worst, curve: line.some(northScore) && drawCurve(line, worst) };
  }, [root, version]);
  if (!curve) return null;
  const path = pathTo(current);
  const branch = path.findIndex(rankOf);
  const index = branch < 0 ? path.length : branch;
  const select = (event: TargetedPointerEvent<SVGSVGElement>): void => {
    const { left, width } = event.currentTarget.getBoundingClientRect();
    const share = (((event.clientX - left) / width) * WIDTH - 6) / (WIDTH - 12);
    const node = line[Math.round(Math.min(Math.max(share, 0), 1) * (line.length - 1))];
    if (node && event.buttons) onSelect(node);
  };
  return (
    <svg
      class="graph"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label={`Graph of the scores${worst ? `; the worst turn is ${numberOf(worst)}` : ''}`}
      onPointerDown={select}
      onPointerMove={select}
    >
      <path class="now" d={`M${xOf(index, line.length)} 0V${HEIGHT}`} />
      {curve}
    </svg>
  );
}
