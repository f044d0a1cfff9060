/** One turn to find, for a lesson or a puzzle. Any turn that reaches the goal counts. */
import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { Session } from '../app/session';
import { marksOn } from '../board/board';
import type { Frame } from '../board/position';
import type { Action, Square } from '../board/squares';
import { gameOf, lastOf, type ReplayedGame } from '../game/tree';
import { turnText } from '../game/words';
import { BoardTools } from '../input/board_tools';
import { GameBoard, type Player } from '../input/game_board';
import { Inspector } from '../input/inspector';
import { TurnBar } from '../input/turn_bar';
import { Button } from '../ui/controls';
import { Panel } from '../ui/panel';

interface ExerciseProps {
  /** The exercise starts at its end. */
  game: ReplayedGame;
  task: string;
  rings: Square[];
  solved: (frame: Frame, actions: Action[]) => boolean;
  solution: Action[];
  onSolved: () => void;
  next: { label: string; go: () => void };
  header: ComponentChildren;
  steps: ComponentChildren;
}

export function Exercise(props: ExerciseProps): JSX.Element {
  const [{ session, start }] = useState(() => {
    const game = gameOf(props.game);
    return { session: new Session(game), start: lastOf(game.root) };
  });
  const [shown, setShown] = useState(false);
  const { node, frame, actions } = session.place.value;
  const played = node === start ? [] : actions;
  const solved = node !== start && props.solved(frame, played);
  const over = solved || !!frame.ending || frame.turn !== start.frame.turn;
  const play: Player = over ? undefined : (input) => session.play(input, { oneTurn: true });
  const restart = (): void => {
    for (const tried of [...start.children]) session.remove(tried);
  };
  const show = (): void => {
    if (played.some((action) => !props.solution.includes(action))) restart();
    setShown(true);
  };
  useEffect(() => {
    if (solved) props.onSolved();
  }, [solved]);
  const advice = shown && !over ? props.solution.filter((action) => !played.includes(action)) : [];

  return (
    <div class="screen">
      <GameBoard
        session={session}
        play={play}
        marks={over ? [] : marksOn(props.rings, 'goal')}
        arrows={[{ actions: advice, style: 'advice' }]}
      />
      <Panel rest={props.steps} footer={<BoardTools />}>
        <div class="stack brief">
          {props.header}
          <p class="task">{props.task}</p>
        </div>
        {over ? (
          <div class="stack" role="status">
            <h2 class={solved ? 'fine' : 'problem'}>{solved ? 'Well done' : 'Not this time'}</h2>
            <p>{turnText(node)}</p>
            <div class="row turn-buttons">
              {solved && (
                <Button primary onClick={props.next.go}>
                  {props.next.label}
                </Button>
              )}
              <Button primary={!solved} onClick={restart}>
                Try again
              </Button>
            </div>
          </div>
        ) : (
          <TurnBar
            session={session}
            play={play}
            undo={node === start ? undefined : () => session.undo(() => start.children[0] ?? null)}
          >
            <Button icon="hint" onClick={show}>
              Show me
            </Button>
          </TurnBar>
        )}
        <Inspector session={session} play={play} />
      </Panel>
    </div>
  );
}

interface StepsProps {
  name: string;
  route: string;
  count: number;
  current: number;
  done: (number: number) => boolean;
}

/** Links to a numbered series, from 1. */
export function Steps({ name, route, count, current, done }: StepsProps): JSX.Element {
  return (
    <nav class="steps" aria-label={`${name}s`}>
      {Array.from({ length: count }, (_, index) => index + 1).map((number) => (
        <a
          key={number}
          href={`#/${route}/${number}`}
          class={done(number) ? 'done' : undefined}
          aria-label={`${name} ${number}${done(number) ? ', done' : ''}`}
          aria-current={number === current ? 'step' : undefined}
        >
          {number}
        </a>
      ))}
    </nav>
  );
}
