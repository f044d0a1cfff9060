/** Free deployment. Each person places an army, and sees nothing of the other until both stand. */
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { call, ruleBook, type Setup } from '../app/api';
import { askToConfirm, during, notify, report } from '../app/notices';
import { redirect } from '../app/router';
import { useResult } from '../app/tasks';
import { marksOn } from '../board/board';
import { KINDS, SIDES, type Side, type Unit, type Units, unitOf, unitsOf } from '../board/position';
import { COLUMNS, ROWS, type Square, squareAt } from '../board/squares';
import { Inline, UnitSymbol } from '../board/symbols';
import { moveUnit, useCheck } from '../edit/setup';
import { capital, count, kindName } from '../game/words';
import { BoardInput } from '../input/board_input';
import { BoardTools } from '../input/board_tools';
import { UndoButtons } from '../input/undo_buttons';
import { Button } from '../ui/controls';
import { forDevice } from '../ui/device';
import { useKeys } from '../ui/keys';
import { Panel } from '../ui/panel';
import { createGame, type Deployment, deploying, type GameOptions } from './game_options';

const otherHalf = (side: Side): Square[] =>
  Array.from({ length: (COLUMNS * ROWS) / 2 }, (_, index) =>
    squareAt(index % COLUMNS, Math.floor(index / COLUMNS) + (side === 'north' ? ROWS / 2 : 0)),
  ).flatMap((square) => square ?? []);

/** The engine's choice; from an engine that cannot deploy, a published army. */
async function deployArmy({ rules }: GameOptions, side: Side): Promise<Units> {
  const frame = await during(
    'The engine is deploying',
    call('deploy', { tags: rules, side }),
  ).catch(async () => {
    const names = ruleBook.deployments;
    const name = names[Math.floor(Math.random() * names.length)];
    return (await call('deployment', { tags: rules, name })).start;
  });
  return unitsOf(frame.units, side);
}

function endDeployment(): void {
  deploying.state.value = null;
  deploying.history.clear();
}

function askToDiscard(): void {
  askToConfirm('Discard this game, and the armies placed so far?', {
    Discard: () => {
      endDeployment();
      redirect('play');
    },
  });
}

interface ArmyProps {
  state: Deployment;
  /** The map, and whose army it is. */
  empty: Setup;
  onDone: () => Promise<void>;
}

function Army({ state, empty, onDone }: ArmyProps): JSX.Element {
  const { options } = state;
  const { side } = empty;
  const setup = useMemo(() => ({ ...empty, units: state.units }), [state.units]);
  const latest = (): Setup => ({ ...empty, units: deploying.state.value?.units ?? {} });
  const change = ({ units }: { units: Units }): void => {
    if (deploying.state.value?.settled === state.settled) deploying.change({ ...state, units });
  };
  const { layout, problem, legal } = useCheck(setup, options.rules, true);
  const [chosen, setChosen] = useState<Unit>('I');
  const [held, setHeld] = useState<Square | null>(null);
  const [busy, setBusy] = useState(false);
  useKeys({ Escape: () => setHeld(null) });

  const left = (kind: Unit): number =>
    (ruleBook.kinds[kind]?.count ?? 0) -
    Object.values(latest().units).filter((unit) => unit === unitOf(side, kind)).length;
  const unplaced = KINDS.reduce((sum, kind) => sum + left(kind), 0);
  const nextKind = (): Unit | undefined => [chosen, ...KINDS].find((kind) => left(kind) > 0);
  const forbidden = otherHalf(side);
  const allowed = (square: Square | null): boolean => {
    const fits = !square || (!forbidden.includes(square) && setup.terrain[square] !== 'mountain');
    if (!fits) notify(`an army stands in its own half, and off the mountains`);
    return fits;
  };
  const tap = (square: Square): void => {
    const [now, kind] = [latest(), nextKind()];
    setHeld(!held && now.units[square] ? square : null);
    if (!allowed(square)) return;
    if (held) change(moveUnit(now, held, held === square ? null : square));
    else if (kind && !now.units[square])
      change({ ...now, units: { ...now.units, [square]: unitOf(side, kind) } });
  };
  const work = (job: Promise<unknown>): void => {
    setBusy(true);
    job.catch(report).finally(() => setBusy(false));
  };

  const reserve = (
    <fieldset class="reserve" aria-label="Units to place">
      {KINDS.map((kind) => (
        <Button
          key={kind}
          pressed={kind === nextKind()}
          disabled={!left(kind)}
          onClick={() => setChosen(kind)}
        >
          <Inline>
            <UnitSymbol unit={unitOf(side, kind)} />
          </Inline>
          <span class="grow">{capital(kindName(kind))}</span> {left(kind)}
        </Button>
      ))}
    </fieldset>
  );
  const tools = (
    <BoardTools>
      <UndoButtons of={deploying} />
      <Button onClick={askToDiscard}>Discard</Button>
    </BoardTools>
  );
  return (
    <div class="screen">
      <BoardInput
        terrain={setup.terrain}
        layout={{ ...layout, lines: { north: '', south: '', [side]: layout.lines[side] } }}
        marks={[...marksOn(forbidden, 'zone'), ...marksOn([held], 'selected')]}
        stops={Object.keys(setup.units)}
        onTap={tap}
        canDrag={(square) => !!setup.units[square]}
        onDragStart={() => setHeld(null)}
        onDrop={(from, to) => allowed(to) && change(moveUnit(setup, from, to))}
      />
      <Panel rest={reserve} footer={tools}>
        <div class="stack">
          <h2>Deploy {capital(side)}’s army</h2>
          <p>
            {forDevice(
              '[Click|Tap] a square of your half to place the next unit. Drag a unit to move it, or ' +
                '[click|tap] it twice to take it off. The other army stays hidden until both stand.',
            )}
          </p>
        </div>

        <div class="stack">
          {unplaced > 0 ? (
            <p role="status">{count(unplaced, 'unit')} to place.</p>
          ) : (
            <p class={problem ? 'problem' : 'fine'} role="status">
              {problem ? `${capital(problem)}.` : 'The army is ready.'}
            </p>
          )}
          <div class="row turn-buttons">
            <Button primary disabled={!legal || busy} onClick={() => work(onDone())}>
              Done
            </Button>
            <Button
              disabled={busy}
              onClick={() => work(deployArmy(options, side).then((units) => change({ units })))}
            >
              Suggest an army
            </Button>
            <Button onClick={() => change({ units: {} })}>Clear</Button>
          </div>
        </div>
      </Panel>
    </div>
  );
}

export function Deploy(): JSX.Element | null {
  const state = deploying.state.value;
  const [seated, setSeated] = useState<Side | null>(null);
  const map = useResult(
    async () => state && call('deployment', { tags: state.options.rules }),
    [JSON.stringify(state?.options.rules)],
  );
  if (!state)
    return (
      <p class="message">
        No army is being placed. <a href="#/play">Play</a>
      </p>
    );
  if (!map) return null;
  const { options, settled } = state;
  const waiting = SIDES.filter(
    (side) => side !== options.engine && !Object.keys(unitsOf(settled, side)).length,
  );
  const [side = 'north'] = waiting;
  const empty: Setup = { terrain: map.terrain, arsenals: map.start.arsenals, units: {}, side };

  const finish = async (): Promise<void> => {
    const units = {
      ...settled,
      ...state.units,
      ...(options.engine && (await deployArmy(options, options.engine))),
    };
    if (waiting.length > 1) return deploying.change({ options, settled: units, units: {} });
    const { frame, problem } = await call('setup', {
      ...empty,
      units,
      side: 'north',
      tags: options.rules,
    });
    if (!frame || problem) throw new Error(problem ?? '');
    if (deploying.state.value !== state) return;
    redirect('play', (await createGame(options, frame.kfen)).id);
    endDeployment();
  };

  if (!options.engine && seated !== side)
    return (
      <div class="message stack">
        <h1>{options.names[side] || capital(side)} deploys</h1>
        <p>The other player should look away.</p>
        <Button primary onClick={() => setSeated(side)}>
          Show the board
        </Button>
        <UndoButtons of={deploying} />
      </div>
    );
  return <Army key={side} state={state} empty={empty} onDone={finish} />;
}
