/** What a click or a stroke does in the editor. */
import type { JSX } from 'preact';
import type { Setup } from '../app/api';
import { notify } from '../app/notices';
import { type Ground, KINDS, SIDES, type Side, type Unit, unitOf } from '../board/position';
import type { Square } from '../board/squares';
import { ArsenalSymbol, GroundSymbol, Inline, UnitSymbol } from '../board/symbols';
import { capital, unitName } from '../game/words';
import { Icon } from '../ui/controls';
import { without } from './setup';

interface Tool {
  name: string;
  symbol: JSX.Element;
  /** Undefined for the tool that moves units. */
  apply?: (setup: Setup, square: Square) => Setup;
  /** A click where the tool's thing already is takes it away. */
  remove?: (setup: Setup, square: Square) => Setup | null;
}

const plain = (setup: Setup, square: Square): Setup => ({
  ...setup,
  terrain: without(setup.terrain, square),
  arsenals: without(setup.arsenals, square),
});
const vacant = (setup: Setup, square: Square): Setup => ({
  ...setup,
  units: without(setup.units, square),
});

const unitTool = (unit: Unit): Tool => ({
  name: unitName(unit),
  symbol: (
    <Inline>
      <UnitSymbol unit={unit} />
    </Inline>
  ),
  apply: (setup, square) => {
    if (setup.terrain[square] !== 'mountain')
      return { ...setup, units: { ...setup.units, [square]: unit } };
    notify('no unit can stand on a mountain');
    return setup;
  },
  remove: (setup, square) => (setup.units[square] === unit ? vacant(setup, square) : null),
});

const arsenalTool = (side: Side): Tool => ({
  name: `${capital(side)}’s arsenal`,
  symbol: (
    <Inline>
      <ArsenalSymbol side={side} />
    </Inline>
  ),
  apply: (setup, square) => ({
    ...plain(setup, square),
    arsenals: { ...setup.arsenals, [square]: side },
  }),
  remove: (setup, square) => (setup.arsenals[square] === side ? plain(setup, square) : null),
});

const groundTool = (ground: Ground): Tool => ({
  name: capital(ground),
  symbol: (
    <Inline>
      <GroundSymbol ground={ground} />
    </Inline>
  ),
  apply: (setup, square) => ({
    ...plain(ground === 'mountain' ? vacant(setup, square) : setup, square),
    terrain: { ...setup.terrain, [square]: ground },
  }),
  remove: (setup, square) => (setup.terrain[square] === ground ? plain(setup, square) : null),
});

export const MOVE: Tool = { name: 'Move a unit', symbol: <Icon name="move" /> };
export const TOOLS: Tool[] = [
  ...SIDES.flatMap((side) => [
    ...KINDS.map((kind) => unitTool(unitOf(side, kind))),
    arsenalTool(side),
  ]),
  ...(['mountain', 'pass', 'fortress'] as const).map(groundTool),
  {
    name: 'Erase',
    symbol: <Icon name="erase" />,
    apply: (setup, square) => (setup.units[square] ? vacant : plain)(setup, square),
  },
  MOVE,
];
