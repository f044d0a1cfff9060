/** The engine's judgement of a game: a graph, the worst turns, and another try at each. */
import type { JSX } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import { report } from '../app/notices';
import type { Session } from '../app/session';
import { otherSide, SIDES } from '../board/position';
import { usePaste } from '../files/paste';
import { receiveInAnalysis } from '../files/post';
import { ShareButton } from '../files/share';
import { Graph, worstTurns } from '../game/graph';
import {
  engineOf,
  type Game,
  GLYPH,
  isFinished,
  lineFrom,
  moverOf,
  numberOf,
  ruleTags,
  type TurnNode,
} from '../game/tree';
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
import { GameBoard } from '../input/game_board';
import { GamePanel } from '../input/game_panel';
import { UndoButtons } from '../input/undo_buttons';
import { lastOptions, optionsOf, startGame } from '../play/game_options';
import { PlayFromHere } from '../play/new_game';
import { Button, IconButton } from '../ui/controls';
import { betterThan, useReview } from './annotate';
import { analyse } from './explore';
import { Retry } from './retry';

const WORST_SHOWN = 6;

/** Against the engine, the user's own worst turn if there is one. */
function worstOf(game: Game): TurnNode | undefined {
  const worst = worstTurns(game.root);
  return worst.find((turn) => moverOf(turn) !== engineOf(game)) ?? worst[0];
}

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

function Conclusion({
  game,
  onSelect,
}: {
  game: Game;
  version: number;
  onSelect: (node: TurnNode) => void;
}): JSX.Element | null {
  const turn = worstOf(game);
  const line = lineFrom(game.root.children[0]).filter(isFinished);
  if (!turn?.parent)
    return line.length && line.every(({ notes }) => notes.score) ? (
      <p>The review found no bad turn.</p>
    ) : null;
  const [engine, mover] = [engineOf(game), moverOf(turn)];
  const whose = !engine
    ? `The worst turn was ${capital(mover)}’s,`
    : engine === mover
      ? 'You made no bad turn. The engine’s worst was'
      : 'Your worst turn was';
  const { kfen } = turn.parent.frame;
  const playOn = (): unknown =>
    startGame(
      {
        engine: engine ?? otherSide(mover),
        level: (engine ? optionsOf(game) : lastOptions.value).level,
        names: { north: '', south: '' },
        rules: ruleTags(game),
        deployment: '',
        clock: '',
        title: `From turn ${numberOf(turn)}`,
      },
      kfen,
    ).catch(report);
  return (
    <section class="stack conclusion" aria-label="Conclusion">
      <p>
        {whose}{' '}
        <button type="button" class="link" onClick={() => onSelect(turn)}>
          turn {numberOf(turn)}
        </button>
        .
      </p>
      <Button icon="play" title={`From before turn ${numberOf(turn)}`} onClick={playOn}>
        Play on against the engine
      </Button>
    </section>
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
      <p class="reason">{node.notes.review?.reason || turnText(node)}</p>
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
  const { node } = session.place.value;
  const worst = useMemo(() => worstTurns(game.root), [game, version]);
  const [retried, setRetried] = useState<TurnNode | null>(null);
  const [comparing, setComparing] = useState(false);
  const select = (next: TurnNode): void => {
    setComparing(false);
    session.goTo(next);
  };
  // A review ends at the worst turn, unless the user has gone to another place.
  const entry = useRef(node.children.length ? null : node);
  const { left, failure, again } = useReview(session, () => {
    const turn = worstOf(session.game);
    if (turn && session.place.peek().node === entry.current) select(turn);
  });
  usePaste(receiveInAnalysis(session, (actions) => analyse(session, actions)));
  const better = faultOf(node) && betterThan(node);
  const total = lineFrom(game.root).length - 1;
  if (retried) return <Retry game={game} turn={retried} onLeave={() => setRetried(null)} />;

  const tools = (
    <>
      <UndoButtons of={session.undoer('analysis')} />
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
        play={undefined}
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
        {left === 0 && <Conclusion game={game} version={version} onSelect={select} />}
        <Judgement
          node={node}
          better={better}
          onCompare={setComparing}
          onSelect={select}
          onRetry={() => setRetried(node)}
        />
        <Summary session={session} worst={worst} onSelect={select} />
      </GamePanel>
    </div>
  );
}
