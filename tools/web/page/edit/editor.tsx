/** Sets up any position: units, terrain and the side to move. */
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { report } from '../app/notices';
import { go } from '../app/router';
import type { Session } from '../app/session';
import { addGame } from '../app/store';
import { marksOn } from '../board/board';
import { type Frame, otherSide, type Side, unitsOf } from '../board/position';
import type { Square } from '../board/squares';
import { usePaste } from '../files/paste';
import { copyPosition } from '../files/share';
import { capital, kindName } from '../game/words';
import { BoardInput } from '../input/board_input';
import { BoardTools } from '../input/board_tools';
import { UndoButtons } from '../input/undo_buttons';
import { askNewGame, DEPLOYMENTS } from '../play/new_game';
import { RuleFields } from '../play/rule_fields';
import { Button } from '../ui/controls';
import { Choice, Select } from '../ui/fields';
import { useKeys } from '../ui/keys';
import { Panel } from '../ui/panel';
import {
  changeSetup as change,
  changeRules,
  EMPTY,
  edited,
  loadDeployment,
  loadShown,
  receivePosition,
} from './edited';
import { moveUnit, useCheck } from './setup';
import { MOVE, TOOLS } from './tools';

/** `shown` is the game that was last in view. */
export function Editor({ shown }: { shown: Session | null }): JSX.Element {
  const { setup, rules, touched } = edited.state.value;
  const { layout, problem, legal } = useCheck(setup, rules);
  const [tool, setTool] = useState(MOVE);
  const [held, setHeld] = useState<Square | null>(null);
  const stroke = useRef({});
  useKeys({ Escape: () => setHeld(null) });
  usePaste(receivePosition);

  const tap = (square: Square): void => {
    const now = edited.state.value.setup;
    stroke.current = {};
    if (tool.apply) change(tool.remove?.(now, square) ?? tool.apply(now, square), stroke.current);
    else if (held) change(moveUnit(now, held, square));
    setHeld(!tool.apply && !held && now.units[square] ? square : null);
  };
  const paint = (square: Square): void => {
    if (tool.apply) change(tool.apply(edited.state.value.setup, square), stroke.current);
  };
  const analyse = async ({ kfen }: Frame): Promise<void> =>
    go('analyse', (await addGame([...rules, ['FEN', kfen]], true)).id);
  const movers = Object.entries(unitsOf(setup.units, setup.side)).map(
    ([square, unit]): [Square, string] => [square, `The ${kindName(unit)} on ${square}`],
  );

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
      <Select<Square | null>
        label="Retreat owed"
        value={setup.retreat ?? null}
        options={[[null, 'None'], ...movers]}
        onChange={(retreat) => change({ ...setup, retreat })}
      />
      <Select
        label="Start from"
        value=""
        options={[['', 'A deployment…'], ...DEPLOYMENTS]}
        onChange={(name) => name && loadDeployment(name).catch(report)}
      />
      {shown && touched && (
        <Button onClick={() => loadShown(shown)}>Start from the position last shown</Button>
      )}
      <div class="field">
        <span>Clear</span>
        <div class="row turn-buttons">
          <Button onClick={() => change({ ...setup, units: {} })}>The units</Button>
          <Button onClick={() => change({ ...EMPTY })}>Everything</Button>
        </div>
      </div>
      <RuleFields rules={rules} onChange={changeRules} />
    </div>
  );
  const tools = (
    <BoardTools>
      <UndoButtons of={edited} />
      <Button disabled={!legal} onClick={() => legal && copyPosition(rules, legal)}>
        Copy KFEN
      </Button>
    </BoardTools>
  );
  return (
    <div class="screen">
      <BoardInput
        terrain={setup.terrain}
        layout={layout}
        marks={[...marksOn([held], 'selected'), ...marksOn([setup.retreat], 'retreat')]}
        stops={Object.keys(setup.units)}
        onTap={tap}
        onPaint={tool.apply && paint}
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
