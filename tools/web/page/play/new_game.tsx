import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { engineInfo, ruleBook } from '../app/api';
import { closeDialog, openDialog, report } from '../app/notices';
import type { Session } from '../app/session';
import { otherSide, SIDES, type Side } from '../board/position';
import { ruleTags, type Tags } from '../game/tree';
import { capital } from '../game/words';
import { IconButton } from '../ui/controls';
import { Choice, Select, TextField } from '../ui/fields';
import { FREE, type GameOptions, lastOptions, startGame } from './game_options';
import { RuleFields } from './rule_fields';

const LEVELS = Array.from({ length: 11 }, (_, level): [number, string] => [level, `${level}`]);

const CLOCKS: [string, string][] = [
  ['', 'None'],
  ['60+5', '1 minute, and 5 s a turn'],
  ['300+10', '5 minutes, and 10 s a turn'],
  ['900+15', '15 minutes, and 15 s a turn'],
  ['1800+30', '30 minutes, and 30 s a turn'],
  ['3600+60', '1 hour, and 1 minute a turn'],
];

export const DEPLOYMENTS = ruleBook.deployments.map((name): [string, string] => [
  name,
  capital(name.replaceAll('-', ' ')),
]);

/** A position to play from, in place of a deployment. */
interface Start {
  kfen: string;
  rules: Tags;
  engine: Side;
}

function NewGame({ from, preset }: { from?: Start; preset?: Partial<GameOptions> }): JSX.Element {
  const fixed = from && { rules: from.rules, deployment: '', engine: from.engine };
  const [options, setOptions] = useState<GameOptions>({
    ...lastOptions.value,
    ...preset,
    ...fixed,
  });
  const set = (change: Partial<GameOptions>): void => setOptions({ ...options, ...change });
  const { engine, names } = options;
  const start = (event: Event): void => {
    event.preventDefault();
    if (!from) lastOptions.value = options;
    startGame(engine ? { ...options, names: { north: '', south: '' } } : options, from?.kfen).then(
      closeDialog,
      report,
    );
  };
  return (
    <form class="stack" onSubmit={start}>
      <Choice
        label="Opponent"
        value={!!engine}
        options={[
          [true, 'The engine'],
          [false, 'A person'],
        ]}
        onChange={(yes) => set({ engine: yes ? 'south' : null })}
      />
      {engine ? (
        <>
          <Choice<Side>
            label="Your side"
            value={engine}
            options={[
              ['south', 'North'],
              ['north', 'South'],
            ]}
            onChange={(side) => set({ engine: side })}
          />
          {engineInfo.levels && (
            <Choice
              label="Level"
              value={options.level}
              options={LEVELS}
              note="0 is for a first game, and 10 is full strength."
              onChange={(level) => set({ level })}
            />
          )}
        </>
      ) : (
        SIDES.map((side) => (
          <TextField
            key={side}
            label={`${capital(side)}’s name`}
            value={names[side]}
            onInput={(name) => set({ names: { ...names, [side]: name } })}
          />
        ))
      )}
      <Select
        label="Clocks"
        value={options.clock}
        options={CLOCKS}
        onChange={(clock) => set({ clock })}
      />
      {!from && (
        <>
          <Select
            label="Deployment"
            value={options.deployment}
            options={[['', 'The usual one'], [FREE, 'Free and secret'], ...DEPLOYMENTS]}
            onChange={(deployment) => set({ deployment })}
          />
          <RuleFields rules={options.rules} onChange={(rules) => set({ rules })} />
        </>
      )}
      <button type="submit" class="primary" autofocus>
        Start the game
      </button>
    </form>
  );
}

export const askNewGame = (from?: Start, preset?: Partial<GameOptions>): void =>
  openDialog(from ? 'Play from here' : 'New game', <NewGame from={from} preset={preset} />);

export function PlayFromHere({ session }: { session: Session }): JSX.Element {
  const { kfen, side, ending } = session.place.value.frame;
  const ask = (): void =>
    askNewGame({ kfen, rules: ruleTags(session.game), engine: otherSide(side) });
  return <IconButton icon="play" label="Play from here" disabled={!!ending} onClick={ask} />;
}
