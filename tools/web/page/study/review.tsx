/** The engine's judgement of a game: a graph, the worst turns, and another try at each. */
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { review, type Verdict } from '../app/api';
import { positionAt, type Session } from '../app/session';
import { useResult } from '../app/tasks';
import { SIDES } from '../board/position';
import { ShareButton } from '../files/share';
import { Graph, worstTurns } from '../game/graph';
import { GLYPH, isFinished, lineFrom, moverOf, numberOf, type TurnNode } from '../game/tree';
import { Actions } from '../game/turn_list';
import {
  capital,
  count,
  FAULT_NAMES,
  FAULTS,
  faultOf,
  glyphText,
  playerName,
  turnHeading,
  turnText,
} from '../game/words';
import { GameBoard, type Player } from '../input/game_board';
import { GamePanel } from '../input/game_panel';
import { Inspector } from '../input/inspector';
import { TurnBar } from '../input/turn_bar';
import { PlayFromHere } from '../play/new_game';
import { Button, IconButton } from '../ui/controls';
import { useReview } from './annotate';

const WORST_SHOWN = 6;

/** The engine's turn in place of a bad one: the last variation that has a score. */
const betterThan = (node: TurnNode): TurnNode | undefined =>
  node.parent?.children.findLast((other) => other !== node && other.notes.score);

function Summary({
  session,
  worst,
  onSelect,
}: {
  session: Session;
  worst: TurnNode[];
  onSelect: (node: TurnNode) => void;
}): JSX.Element {
  const { node } = session.place.value;
  return (
    <section class="summary" aria-label="Worst turns">
      {SIDES.map((side) => {
        const own = worst.filter((turn) => moverOf(turn) === side);
        const tally = FAULTS.flatMap((fault) => {
          const number = own.filter((turn) => faultOf(turn) === fault).length;
          return number ? [count(number, FAULT_NAMES[fault])] : [];
        });
        return (
          <div key={side} class={side}>
            <strong>
              <span class="token" />
              {playerName(session.game, side)}
            </strong>
            <small>{tally.join(', ') || 'No bad turn'}</small>
            <p>
              {own.slice(0, WORST_SHOWN).map((turn) => {
                const fault = faultOf(turn) ?? 'dubious';
                return (
                  <button
                    key={turn}
                    type="button"
                    class={fault}
                    aria-label={`Turn ${numberOf(turn)}, ${FAULT_NAMES[fault]}`}
                    aria-pressed={turn === node}
                    onClick={() => onSelect(turn)}
                  >
                    {numberOf(turn)}
                    <span class="glyphs">{glyphText(GLYPH[fault])}</span>
                  </button>
                );
              })}
            </p>
          </div>
        );
      })}
    </section>
  );
}

/** Another try at a turn, which the engine judges once it is whole. */
function Retry({
  session,
  turn,
  play,
  onLeave,
}: {
  session: Session;
  turn: TurnNode;
  play: Player;
  onLeave: () => void;
}): JSX.Element {
  const { node, frame } = session.place.value;
  const start = turn.parent ?? turn;
  const verdict = useResult(
    async (abort) => {
      let found = null as Verdict | null;
      if (!play)
        await review(
          () => positionAt(session.game, start, node.actions),
          abort,
          (answer) => {
            found = answer;
          },
        );
      return found;
    },
    [frame, !play],
  );
  if (play)
    return (
      <>
        <TurnBar
          session={session}
          play={play}
          heading="Find a better turn"
          undo={
            node === start
              ? undefined
              : () => (isFinished(node) ? session.step(-1) : session.undo(() => node))
          }
        >
          <Button onClick={onLeave}>Give up</Button>
        </TurnBar>
        <Inspector session={session} play={play} />
      </>
    );
  return (
    <div class="stack verdict" role="status">
      <h2>
        {verdict
          ? verdict.glyph
            ? 'That is still not good'
            : 'That is a good turn'
          : 'The engine is looking…'}
      </h2>
      <p>{verdict?.why || turnText(node)}</p>
      <div class="row turn-buttons">
        <Button primary={!!verdict?.glyph} onClick={() => session.goTo(start)}>
          Try again
        </Button>
        <Button onClick={onLeave}>Back to the game</Button>
      </div>
    </div>
  );
}

interface JudgementProps {
  node: TurnNode;
  better?: TurnNode;
  onCompare: (shown: boolean) => void;
  onSelect: (node: TurnNode) => void;
  onRetry: () => void;
}

function Judgement({ node, better, onCompare, onSelect, onRetry }: JudgementProps): JSX.Element {
  if (!node.parent)
    return (
      <div class="stack verdict" role="status">
        <h2>The first position</h2>
        <p>
          {node.children.length
            ? 'Choose a turn in the graph, or one of the worst.'
            : 'This game has no turns to review yet.'}
        </p>
      </div>
    );
  const fault = faultOf(node);
  return (
    <div class="stack verdict" role="status">
      <h2>{turnHeading(node)}</h2>
      <p class="reason">{node.notes.reason || turnText(node)}</p>
      {better && (
        <button
          type="button"
          class="better"
          onPointerEnter={() => onCompare(true)}
          onPointerLeave={() => onCompare(false)}
          onFocus={() => onCompare(true)}
          onBlur={() => onCompare(false)}
          onClick={() => onSelect(better)}
        >
          <b>Better</b> <Actions actions={better.actions} />
        </button>
      )}
      {fault && (
        <Button primary onClick={onRetry}>
          Try again from here
        </Button>
      )}
    </div>
  );
}

export function Review({ session }: { session: Session }): JSX.Element {
  const version = session.version.value;
  const { game } = session;
  const { node, frame } = session.place.value;
  const { left, failure, again } = useReview(session);
  const worst = useMemo(() => worstTurns(game.root), [game, version]);
  const [retried, setRetried] = useState<TurnNode | null>(null);
  const [comparing, setComparing] = useState(false);
  const select = (next: TurnNode): void => {
    setRetried(null);
    setComparing(false);
    session.goTo(next);
  };
  const trying =
    retried && (node === retried.parent || node.parent === retried.parent) ? retried : null;
  const open = trying && !frame.ending && frame.turn === numberOf(trying);
  const play: Player = open ? (input) => session.play(input, { oneTurn: true }) : undefined;
  const better = faultOf(node) && !trying ? betterThan(node) : undefined;
  const total = lineFrom(game.root).length - 1;

  const retry = (): void => {
    select(node.parent ?? node);
    setRetried(node);
  };

  const tools = (
    <>
      <IconButton
        icon="review"
        label="Review again"
        disabled={left > 0 || !total}
        onClick={again}
      />
      <PlayFromHere session={session} />
      <ShareButton session={session} />
    </>
  );
  return (
    <div class="screen">
      <GameBoard
        session={session}
        play={play}
        preview={comparing && better ? node.parent?.frame : undefined}
        arrows={comparing && better ? [{ actions: better.actions, style: 'advice' }] : []}
      />
      <GamePanel session={session} tools={tools} onSelect={select}>
        <Graph root={game.root} version={version} current={node} onSelect={select} />
        {left > 0 && (
          <label class="row">
            <small>Reviewing</small>
            <progress class="grow" max={total} value={total - left} />
          </label>
        )}
        {failure && (
          <p class="problem" role="alert">
            {capital(failure)}.
          </p>
        )}
        <Summary session={session} worst={worst} onSelect={select} />
        {trying ? (
          <Retry session={session} turn={trying} play={play} onLeave={() => select(trying)} />
        ) : (
          <Judgement
            node={node}
            better={better}
            onCompare={setComparing}
            onSelect={select}
            onRetry={retry}
          />
        )}
      </GamePanel>
    </div>
  );
}
