/** A game against the engine, or between two people. */
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { search } from '../app/api';
import { askToConfirm, report } from '../app/notices';
import { positionWithHistory } from '../app/positions';
import { go } from '../app/router';
import type { Session } from '../app/session';
import { remembered, toggle } from '../app/settings';
import { useResult } from '../app/tasks';
import { type Frame, otherSide, type Side } from '../board/position';
import type { Action } from '../board/squares';
import { usePaste } from '../files/paste';
import { receiveInGame } from '../files/post';
import { ShareButton } from '../files/share';
import { Players } from '../game/players';
import { type Game, lastOf, moverOf, type TurnNode } from '../game/tree';
import { Actions } from '../game/turn_list';
import { capital, endingAt, endingText } from '../game/words';
import { GameBoard, type Player } from '../input/game_board';
import { GamePanel } from '../input/game_panel';
import { Inspector } from '../input/inspector';
import { useThreats } from '../input/threats';
import { TurnBar } from '../input/turn_bar';
import { UndoButtons } from '../input/undo_buttons';
import { Button, IconButton } from '../ui/controls';
import { useKeys } from '../ui/keys';
import { ClockFace, useClock, useTicking } from './clock';
import { FREE, optionsOf, startGame } from './game_options';
import { askNewGame } from './new_game';
import { useOpponent } from './opponent';

const HINT_MOVETIME = 1200;
const warnings = remembered('warnings', true);

/** The last turn, whole or begun, that a person played. */
function lastHumanTurn(game: Game, engine: Side | null): TurnNode | null {
  const last = lastOf(game.root);
  const node = moverOf(last) === engine ? last.parent : last;
  return node?.parent ? node : null;
}

function askToResign(session: Session, engine: Side | null): void {
  const resign = (side: Side) => (): void =>
    session.finish({ winner: otherSide(side), reason: 'surrender' });
  if (engine) askToConfirm('Resign this game?', { Resign: resign(otherSide(engine)) });
  else
    askToConfirm('End this game?', {
      'North resigns': resign('north'),
      'South resigns': resign('south'),
      Draw: () => session.finish({ winner: null, reason: 'agreement' }),
    });
}

function rematch(game: Game): void {
  const options = optionsOf(game);
  const engine = options.engine && otherSide(options.engine);
  const names = { north: options.names.south, south: options.names.north };
  const kfen = options.deployment === FREE ? undefined : game.root.frame.kfen;
  startGame({ ...options, engine, names }, kfen).catch(report);
}

/** The engine's turn for the user. It stays while the user follows it. */
function useHint(session: Session): { actions: Action[]; busy: boolean; ask: () => void } {
  const place = session.place.value;
  const [asked, setAsked] = useState<{ frame: Frame; begun: Action[] } | null>(null);
  const begun = (): Action[] => session.position().actions ?? [];
  const { frame } = session.progress('analysis').start;
  const current = asked?.frame.kfen === frame.kfen ? asked : null;
  const turn = useResult(
    async (abort) => {
      if (!current) return null;
      const position = positionWithHistory(session.game, place.node);
      const rest = await search({ ...position, movetime: HINT_MOVETIME }, abort).catch(report);
      return [...current.begun, ...(rest ?? [])];
    },
    [current],
  );
  const followed = begun().every((action) => turn?.includes(action));
  return {
    actions: turn && followed ? turn.filter((action) => !begun().includes(action)) : [],
    busy: !!current && !turn,
    ask: () => setAsked({ frame, begun: begun() }),
  };
}

export function Play({ session }: { session: Session }): JSX.Element {
  const version = session.version.value;
  const { game } = session;
  const { node, frame } = session.place.value;
  const { engine, level, clock: control } = optionsOf(game);
  const last = lastOf(game.root);
  const ending = endingAt(game, last);
  const thinking = !ending && last.frame.side === engine;
  const ours = !ending && !thinking && frame === last.frame;
  const play: Player = ours ? (actions) => session.play('game', actions) : undefined;

  const clock = useClock(session, control);
  const { busy, failure, retry } = useOpponent(session, thinking, level, clock);
  useTicking(session, clock, !thinking || busy);
  usePaste(receiveInGame(session, !!engine));
  const threats = useThreats(session, ours && warnings.value ? otherSide(frame.side) : null);
  const hint = useHint(session);
  const advice = ours ? hint.actions : [];
  const undoer = session.undoer('game');
  const takeBack = (): unknown => session.takeBack(() => lastHumanTurn(session.game, engine));
  const declared = ending && !last.frame.ending;
  useKeys({ h: play && hint.ask, t: () => toggle(warnings), 'Shift+u': takeBack });

  const heading = (): string | undefined => {
    if (ending) return endingText(ending);
    if (thinking)
      return failure ? 'The engine has stopped' : `${capital(last.frame.side)} is thinking…`;
    if (!ours) return 'An earlier position';
    return engine && !frame.retreat ? 'Your turn' : undefined;
  };

  const tools = (
    <>
      <IconButton
        icon="warning"
        label="Warn of threats"
        pressed={warnings.value}
        onClick={() => toggle(warnings)}
      />
      <IconButton
        icon="takeBack"
        label={declared ? 'Take back the result' : 'Take back a whole turn'}
        keys="Shift+U"
        disabled={!declared && !lastHumanTurn(game, engine)}
        onClick={takeBack}
      />
      <IconButton
        icon="flag"
        label="Resign"
        disabled={!!ending}
        onClick={() => askToResign(session, engine)}
      />
      <ShareButton session={session} />
      {!ending && (
        <Button icon="plus" onClick={() => askNewGame()}>
          <span class="words">New game</span>
        </Button>
      )}
    </>
  );
  return (
    <div class="screen">
      <GameBoard
        session={session}
        play={play}
        marks={threats.marks}
        arrows={[{ actions: advice, style: 'advice' }, ...threats.arrows]}
      />
      <GamePanel session={session} tools={tools} mainOnly>
        <Players
          game={game}
          frame={frame}
          toMove={ending ? null : last.frame.side}
          clock={(side) => clock && <ClockFace clock={clock} side={side} version={version} />}
        />
        {ending ? (
          <div class="stack ending" role="status">
            <div class="row">
              <h2 class="grow">{heading()}</h2>
              <UndoButtons of={undoer} />
            </div>
            <div class="row turn-buttons">
              <Button primary icon="review" onClick={() => go('review', session.id)}>
                Review
              </Button>
              <Button onClick={() => rematch(game)}>Rematch</Button>
              <Button onClick={() => askNewGame()}>New game</Button>
            </div>
          </div>
        ) : (
          <TurnBar session={session} play={play} heading={heading()} undoer={undoer}>
            <Button
              icon="hint"
              title="Show the engine’s turn (H)"
              disabled={!ours || hint.busy}
              onClick={hint.ask}
            >
              Hint
            </Button>
          </TurnBar>
        )}
        {failure && (
          <div class="row problem" role="alert">
            <p class="grow">{capital(failure)}.</p>
            <Button onClick={retry}>Try again</Button>
          </div>
        )}
        <Inspector session={session} play={play} />
        {!ending && frame !== last.frame && (
          <div class="stack">
            <Button onClick={() => session.goTo(last)}>Back to the game</Button>
          </div>
        )}
        {advice.length > 0 && (
          <div class="row hint">
            <p class="grow">
              <Actions actions={advice} />
            </p>
            <Button onClick={() => play?.(advice)}>Play it</Button>
          </div>
        )}
        {threats.list}
        {node === game.root && !game.root.children.length && (
          <p class="welcome">
            New to A Game of War? <a href="#/learn">Learn it in ten minutes.</a>
          </p>
        )}
      </GamePanel>
    </div>
  );
}
