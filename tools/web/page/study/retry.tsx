/** Another try at a bad turn. It is made apart from the game, whose list would give the answer. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { review, type Verdict } from '../app/api';
import { messageOf } from '../app/notices';
import { positionAt } from '../app/positions';
import { Session } from '../app/session';
import { useResult } from '../app/tasks';
import { usePaste } from '../files/paste';
import { receiveInGame } from '../files/post';
import { type Game, gameFrom, isFinished, moverOf, numberOf, type TurnNode } from '../game/tree';
import { Actions } from '../game/turn_list';
import { capital, sentence, turnText } from '../game/words';
import { BoardTools } from '../input/board_tools';
import { GameBoard, type Player } from '../input/game_board';
import { Inspector } from '../input/inspector';
import { TurnBar } from '../input/turn_bar';
import { Button } from '../ui/controls';
import { Panel } from '../ui/panel';

/** The verdict, or why there is none. */
async function judge(game: Game, node: TurnNode, abort: AbortSignal): Promise<Verdict | string> {
  let found: Verdict | string = 'the engine gave no verdict';
  const position = positionAt(game, game.root, node.actions);
  const keep = (verdict: Verdict): void => {
    found = verdict;
  };
  return review(() => position, abort, keep).then(() => found, messageOf);
}

function headingOf(verdict: Verdict | string | null | undefined): string {
  if (!verdict) return 'The engine is looking…';
  if (typeof verdict === 'string') return 'The engine has stopped';
  return verdict.glyph ? 'That is still not good' : 'That is a good turn';
}

interface RetryProps {
  game: Game;
  turn: TurnNode;
  onLeave: () => void;
}

export function Retry({ game, turn, onLeave }: RetryProps): JSX.Element {
  const begin = (): Session => new Session(gameFrom(game, turn.parent ?? turn));
  const [session, setSession] = useState(begin);
  const { node, frame } = session.place.value;
  const done = !!node.parent && isFinished(node);
  const play: Player = done ? undefined : (actions) => session.play('game', actions);
  const verdict = useResult(
    async (abort) => (done ? judge(session.game, node, abort) : null),
    [frame],
  );
  const why = typeof verdict === 'string' ? sentence(verdict) : verdict?.why;
  usePaste(receiveInGame(session, true));

  const original = (
    <p>
      In turn {numberOf(turn)} of the game, {capital(moverOf(turn))} played{' '}
      <Actions actions={turn.actions} />
    </p>
  );
  return (
    <div class="screen">
      <GameBoard session={session} play={play} />
      <Panel rest={original} footer={<BoardTools />}>
        {done ? (
          <div class="stack verdict" role="status">
            <h2>{headingOf(verdict)}</h2>
            <p class="reason">{why || turnText(node)}</p>
            <div class="row turn-buttons">
              <Button primary={!!why} onClick={() => setSession(begin())}>
                Try again
              </Button>
              <Button onClick={onLeave}>Back to the game</Button>
            </div>
          </div>
        ) : (
          <TurnBar
            session={session}
            play={play}
            heading="Find a better turn"
            undoer={session.undoer('game')}
          >
            <Button onClick={onLeave}>Give up</Button>
          </TurnBar>
        )}
        <Inspector session={session} play={play} />
      </Panel>
    </div>
  );
}
