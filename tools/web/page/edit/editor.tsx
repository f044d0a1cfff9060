/** Sets up any position: units, terrain and the side to move. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { call, type Setup } from '../app/api';
import { notify, report } from '../app/notices';
import { go } from '../app/router';
import { remembered } from '../app/settings';
import { addGame } from '../app/store';
import {
  type Frame,
  type Ground,
  KINDS,
  otherSide,
  SIDES,
  type Side,
  type Terrain,
  type Unit,
  unitOf,
} from '../board/position';
import type { Square } from '../board/squares';
import { ArsenalSymbol, GroundSymbol, Inline, UnitSymbol } from '../board/symbols';
import { copy } from '../files/share';
import type { Tags } from '../game/tree';
import { capital, unitName } from '../game/words';
import { BoardInput } from '../input/board_input';
import { BoardTools } from '../input/board_tools';
import { askNewGame, DEPLOYMENTS } from '../play/new_game';
import { RuleFields } from '../play/rule_fields';
import { Button, Icon, IconButton } from '../ui/controls';
import { Choice, Select } from '../ui/fields';
import { useKeys } from '../ui/keys';
import { Panel } from '../ui/panel';
import { moveUnit, useCheck, useUndo, without } from './setup';

const EMPTY: Setup = { terrain: {}, arsenals: {}, units: {}, side: 'north' };
const edited = remembered('editor', EMPTY, sessionStorage);
const editedRules = remembered<Tags>('editor rules', [['Rules', 'standard']], sessionStorage);

const setupOf = (terrain: Terrain, { arsenals, units, side }: Frame): Setup => ({
  terrain,
  arsenals,
  units,
  side,
});

export function loadEditor(terrain: Terrain, frame: Frame, rules: Tags): void {
  edited.value = setupOf(terrain, frame);
  editedRules.value = rules;
}

export const isEditorEmpty = (): boolean =>
  !Object.keys({ ...edited.peek().arsenals, ...edited.peek().units }).length;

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

const MOVE: Tool = { name: 'Move a unit', symbol: <Icon name="move" /> };
const TOOLS: Tool[] = [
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

export function Editor(): JSX.Element {
  const [setup, rules] = [edited.value, editedRules.value];
  const { change, undo } = useUndo(edited);
  const { layout, problem, legal } = useCheck(setup, rules);
  const [tool, setTool] = useState(MOVE);
  const [held, setHeld] = useState<Square | null>(null);
  useKeys({ u: undo, Backspace: undo, Escape: () => setHeld(null) });

  const tap = (square: Square): void => {
    const now = edited.value;
    if (tool.apply) change(tool.remove?.(now, square) ?? tool.apply(now, square));
    else if (held) change(moveUnit(now, held, square));
    setHeld(!tool.apply && !held && now.units[square] ? square : null);
  };
  const load = async (name: string): Promise<void> => {
    if (!name) return;
    const { terrain, start } = await call('deployment', { tags: rules, name });
    change(setupOf(terrain, start));
  };
  const analyse = async ({ kfen }: Frame): Promise<void> => {
    const session = await addGame(
      { tags: [...rules, ['FEN', kfen]], result: '*', turns: [] },
      { draft: true },
    );
    go('analyse', session.id);
  };

  const settings = (
    <div class="stack">
      <Choice<Side>
        label="To move"
        value={setup.side}
        options={[
          ['north', 'North'],
          ['south', 'South'],
        ]}
        onChange={(side) => change({ ...setup, side })}
      />
      <Select
        label="Start from"
        value=""
        options={[['', 'A deployment…'], ...DEPLOYMENTS]}
        onChange={(name) => load(name).catch(report)}
      />
      <div class="field">
        <span>Clear</span>
        <div class="row turn-buttons">
          <Button onClick={() => change({ ...setup, units: {} })}>The units</Button>
          <Button onClick={() => change({ ...EMPTY })}>Everything</Button>
        </div>
      </div>
      <RuleFields
        rules={rules}
        onChange={(changed) => {
          editedRules.value = changed;
        }}
      />
    </div>
  );
  const tools = (
    <BoardTools>
      <IconButton icon="undo" label="Undo" disabled={!undo} onClick={() => undo?.()} />
      <Button disabled={!legal} onClick={() => legal && copy(legal.kfen, 'position')}>
        Copy KFEN
      </Button>
    </BoardTools>
  );
  return (
    <div class="screen">
      <BoardInput
        terrain={setup.terrain}
        layout={layout}
        marks={held ? [{ square: held, style: 'selected' }] : []}
        stops={Object.keys(setup.units)}
        onTap={tap}
        onPaint={
          tool.apply &&
          ((square) => change(tool.apply?.(edited.value, square) ?? edited.value, true))
        }
        canDrag={(square) => !tool.apply && !!setup.units[square]}
        onDragStart={() => setHeld(null)}
        onDrop={(from, to) => change(moveUnit(setup, from, to))}
      />
      <Panel rest={settings} footer={tools}>
        <div class="stack">
          <div class="row">
            <h2 class="grow">Edit a position</h2>
            <small>{tool.name}</small>
          </div>
          <fieldset class="palette" aria-label="Tools">
            {TOOLS.map((other) => (
              <button
                key={other.name}
                type="button"
                class="plain"
                title={other.name}
                aria-label={other.name}
                aria-pressed={other === tool}
                onClick={() => setTool(other)}
              >
                {other.symbol}
              </button>
            ))}
          </fieldset>
        </div>
        <div class="stack">
          <p class={problem ? 'problem' : 'fine'} role="status">
            {problem ? `${capital(problem)}.` : 'The position is legal.'}
          </p>
          <div class="row turn-buttons">
            <Button
              primary
              icon="play"
              disabled={!legal}
              onClick={() =>
                legal && askNewGame({ kfen: legal.kfen, rules, engine: otherSide(legal.side) })
              }
            >
              Play from here
            </Button>
            <Button
              icon="analyse"
              disabled={!legal}
              onClick={() => legal && analyse(legal).catch(report)}
            >
              Analyse
            </Button>
          </div>
        </div>
      </Panel>
    </div>
  );
}
