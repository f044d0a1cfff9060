/** The engine's judgement of a game: a graph, the worst turns, and another try at each. */
import type { JSX } from 'preact';
import { useMemo, useState } from 'preact/hooks';
import { call, review, type Verdict } from '../app/api';
import { isAbort, messageOf } from '../app/notices';
import { positionAt, type Session } from '../app/session';
import { useResult, useTask } from '../app/tasks';
import { SIDES } from '../board/position';
import { ShareButton } from '../files/share';
import { Graph, worstTurns } from '../game/graph';
import {
  addTurn,
  GLYPH,
  isFinished,
  isMainLine,
  lineFrom,
  moverOf,
  numberOf,
  setTag,
  type TurnNode,
  tagOf,
} from '../game/tree';
import { Actions } from '../game/turn_list';
import {
  capital,
  commentOf,
  count,
  FAULTS,
  type Fault,
  faultOf,
  glyphText,
  playerName,
  turnText,
} from '../game/words';
import { GameBoard, type Player } from '../input/game_board';
import { History } from '../input/history';
import { Inspector } from '../input/inspector';
import { BoardTools, TurnBar } from '../input/turn_bar';
import { PlayFromHere } from '../play/new_game';
import { Button, IconButton } from '../ui/controls';

const WORST_SHOWN = 6;
const FAULT_NAMES: Record<Fault, string> = {
  blunder: 'blunder',
  mistake: 'mistake',
  dubious: 'dubious turn',
};

/** Writes a verdict into the record, as PGN would have it. The user's own notes stay. */
async function annotate(session: Session, node: TurnNode, verdict: Verdict): Promise<void> {
  const { score, depth, glyph, why, better } = verdict;
  const { parent, notes } = node;
  const frame = parent && better && (await session.frameAfter(parent, better.actions));
  session.edit(() => {
    Object.assign(notes, { score, depth });
    if (!frame || notes.glyphs?.some((known) => known >= GLYPH.good && known <= GLYPH.dubious))
      return;
    notes.glyphs = [glyph, ...(notes.glyphs ?? [])];
    notes.comment = [notes.comment, why].filter(Boolean).join('\n');
    addTurn(parent, better.actions, frame).notes.score = better.score;
  });
}

/** Reviews the main line, unless that has been done. Returns how many turns are left. */
function useReview(session: Session): { left: number; failure: string; again: () => void } {
  const { game } = session;
  const [left, setLeft] = useState(0);
  const [failure, setFailure] = useState('');
  const [round, setRound] = useState(0);
  useTask(
    async (abort) => {
      const line = lineFrom(game.root.children[0]).filter(isFinished);
      const unscored = line.findIndex(({ notes }) => !notes.score);
      if (!line.length || (!round && unscored < 0 && tagOf(game, 'Annotator'))) return;
      const turns = line.slice(round ? 0 : Math.max(unscored, 0));
      setFailure('');
      setLeft(turns.length);
      try {
        const { name } = await call('engine', {});
        const rest = () =>
          positionAt(
            game,
            turns[0]?.parent ?? game.root,
            turns.flatMap(({ actions }) => actions),
          );
        await review(rest, abort, async (verdict) => {
          const node = turns.shift();
          if (node && !abort.aborted) await annotate(session, node, verdict);
          setLeft(turns.length);
        });
        session.edit(() => setTag(game, 'Annotator', name));
      } catch (error) {
        if (!isAbort(error)) setFailure(messageOf(error));
      }
      setLeft(0);
    },
    [game, round],
  );
  return { left, failure, again: () => setRound(round + 1) };
}

/** The engine's turn in place of a bad one: the first variation that has a score. */
const betterThan = (node: TurnNode): TurnNode | undefined =>
  node.parent?.children.find((other) => other !== node && other.notes.score);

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
  const fault = faultOf(node);
  const better = fault && !trying ? betterThan(node) : undefined;
  const total = lineFrom(game.root).length - 1;
  const compare = (on: boolean) => (): void => setComparing(on);

  const judgement = (
    <div class="stack verdict" role="status">
      <h2>
        {!node.parent
          ? 'The first position'
          : `Turn ${numberOf(node)}${fault ? ` was a ${FAULT_NAMES[fault]}` : isMainLine(node) ? '' : ', in a variation'}`}
      </h2>
      <p class="reason">
        {(fault && commentOf(node)) ||
          (node.parent
            ? turnText(node)
            : total
              ? 'Choose a turn in the graph, or one of the worst.'
              : 'This game has no turns to review yet.')}
      </p>
      {better && (
        <button
          type="button"
          class="better"
          onPointerEnter={compare(true)}
          onPointerLeave={compare(false)}
          onFocus={compare(true)}
          onBlur={compare(false)}
          onClick={() => select(better)}
        >
          <b>Better</b> <Actions actions={better.actions} />
        </button>
      )}
      {fault && (
        <Button
          primary
          onClick={() => {
            select(node.parent ?? node);
            setRetried(node);
          }}
        >
          Try again from here
        </Button>
      )}
    </div>
  );

  return (
    <div class="screen">
      <GameBoard
        session={session}
        play={play}
        preview={comparing && better ? node.parent?.frame : undefined}
        arrows={comparing && better ? [{ actions: better.actions, style: 'advice' }] : []}
      />
      <aside class="panel">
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
          judgement
        )}
        <History session={session} onSelect={select} />
        <BoardTools>
          <IconButton
            icon="review"
            label="Review again"
            disabled={left > 0 || !total}
            onClick={again}
          />
          <PlayFromHere session={session} />
          <ShareButton session={session} />
        </BoardTools>
      </aside>
    </div>
  );
}
