/** One turn to find, for a lesson or a puzzle. Any turn that reaches the goal counts. */
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Session } from '../app/session';
import { marksOn } from '../board/board';
import type { Frame } from '../board/position';
import { type Action, moveOf, type Square, targetOf } from '../board/squares';
import { usePaste } from '../files/paste';
import { receiveInGame } from '../files/post';
import { gameFrom, gameOf, lastOf, type ReplayedGame, startsWith } from '../game/tree';
import { endingText, kindName, turnText } from '../game/words';
import { BoardTools } from '../input/board_tools';
import { GameBoard, type Player } from '../input/game_board';
import { Inspector } from '../input/inspector';
import { TurnBar } from '../input/turn_bar';
import { UndoButtons } from '../input/undo_buttons';
import { Button } from '../ui/controls';
import { forDevice } from '../ui/device';
import { Panel } from '../ui/panel';

interface ExerciseProps {
  /** The exercise starts at its end. */
  game: ReplayedGame;
  task: string;
  rings: Square[];
  solved: (frame: Frame, actions: Action[]) => boolean;
  /** Why an attempt that has not solved it has gone wrong, if it has. */
  missed?: (frame: Frame) => string | false;
  solution: Action[];
  /** `shown`: by following the solution. */
  onSolved: (shown: boolean) => void;
  next: { label: string; go: () => void };
  header: ComponentChildren;
  steps: ComponentChildren;
}

function actionText(action: Action, { units }: Frame): string {
  const [move, target] = [moveOf(action), targetOf(action)];
  if (move) return `move the ${kindName(units[move.from] ?? '')} from ${move.from} to ${move.to}`;
  return target ? `attack the ${kindName(units[target] ?? '')} on ${target}` : 'end the turn';
}

export function Exercise(props: ExerciseProps): JSX.Element {
  const { solution } = props;
  const begin = (): Session => {
    const game = gameOf(props.game);
    return new Session(gameFrom(game, lastOf(game.root)));
  };
  const [session, setSession] = useState(begin);
  const [shown, setShown] = useState(false);
  const { node, frame, actions } = session.place.value;
  const solved = !!node.parent && props.solved(frame, actions);
  const missed = !!node.parent && !solved && props.missed?.(frame);
  const stuck =
    Object.keys(session.view.value?.legal ?? {}).join() === 'pass' && !solution.includes('pass');
  const ended = !!frame.ending || frame.turn !== session.game.root.frame.turn;
  const over = solved || !!missed || stuck || ended;
  const play: Player = over ? undefined : (more) => session.play('game', more);
  const following = shown && startsWith(solution, actions);
  const step = following && !over ? solution[actions.length] : undefined;
  const undoer = session.undoer('game');
  usePaste(receiveInGame(session, true));
  useEffect(() => {
    if (solved) props.onSolved(following);
  }, [solved]);

  const restart = (withSolution: boolean): void => {
    if (!withSolution || !startsWith(solution, actions)) setSession(begin());
    setShown(withSolution);
  };
  const outcome = [
    missed || turnText(node),
    !solved && !missed && !ended && 'No further move or attack is possible.',
    frame.ending && `${endingText(frame.ending)}.`,
  ];
  return (
    <div class="screen exercise">
      <GameBoard
        session={session}
        play={play}
        marks={over ? [] : marksOn(props.rings, 'goal')}
        arrows={[{ actions: step ? [step] : [], style: 'advice' }]}
      />
      <Panel rest={props.steps} footer={<BoardTools />}>
        <div class="stack brief">
          {props.header}
          <p class="task">{forDevice(props.task)}</p>
        </div>
        {over ? (
          <div class="stack outcome" role="status">
            <div class="row">
              <h2 class={`grow ${solved ? 'fine' : 'problem'}`}>
                {!solved ? 'Not this time' : following ? 'That is the solution' : 'Well done'}
              </h2>
              <UndoButtons of={undoer} />
            </div>
            <p>{outcome.filter(Boolean).join(' ')}</p>
            <div class="row turn-buttons">
              {solved && (
                <Button primary onClick={props.next.go}>
                  {props.next.label}
                </Button>
              )}
              <Button primary={!solved} onClick={() => restart(false)}>
                Try again
              </Button>
              {!solved && (
                <Button icon="hint" onClick={() => restart(true)}>
                  Show me
                </Button>
              )}
            </div>
          </div>
        ) : (
          <div class="stack">
            <TurnBar session={session} play={play} undoer={undoer}>
              {step ? (
                <Button key="step" primary onClick={() => play?.([step])} repeats>
                  Play this step
                </Button>
              ) : (
                <Button key="show" icon="hint" onClick={() => restart(true)}>
                  Show me
                </Button>
              )}
            </TurnBar>
            {step && (
              <p class="fine" role="status">
                Step {actions.length + 1} of {solution.length}: {actionText(step, frame)}.
              </p>
            )}
          </div>
        )}
        <Inspector session={session} play={play} />
      </Panel>
    </div>
  );
}

interface StepsProps {
  name: string;
  route: string;
  /** For each number from 1: the heading that it stands under, if any, and whether it is done. */
  steps: { group?: string; done: boolean }[];
  current: number;
}

/** Links to a numbered series. */
export function Steps({ name, route, steps, current }: StepsProps): JSX.Element {
  return (
    <nav class="steps" aria-label={`${name}s`}>
      {steps.flatMap(({ group, done }, index) => {
        const number = index + 1;
        return [
          group !== steps[index - 1]?.group && <h3 key={group}>{group}</h3>,
          <a
            key={number}
            href={`#/${route}/${number}`}
            class={done ? 'done' : undefined}
            aria-label={`${name} ${number}${done ? ', done' : ''}`}
            aria-current={number === current ? 'step' : undefined}
          >
            {number}
          </a>,
        ];
      })}
    </nav>
  );
}
