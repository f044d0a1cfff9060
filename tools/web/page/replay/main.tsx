/** The page of `marengo-record html`, which appends the games to it as JSON. */
import { type JSX, render } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import '../ui/base.css';
import '../board/board.css';
import '../game/game.css';
import './replay.css';
import { Board } from '../board/board';
import { Graph, worstTurns } from '../game/graph';
import { lastTurn } from '../game/last_turn';
import { Legend } from '../game/legend';
import { Players } from '../game/players';
import { Stepper } from '../game/stepper';
import {
  type Game,
  gameOf,
  moverOf,
  nodeAt,
  numberOf,
  placeOf,
  type ReplayedGame,
  type TurnNode,
  tagOf,
} from '../game/tree';
import { TurnList } from '../game/turn_list';
import {
  commentOf,
  endingAt,
  endingText,
  resultText,
  titleOf,
  toMoveText,
  turnHeading,
  turnText,
} from '../game/words';
import { Button, IconButton } from '../ui/controls';
import { useKeys } from '../ui/keys';
import { Panel } from '../ui/panel';
import { guardAgainstSlips } from '../ui/slips';

const PLAY_INTERVAL = 900;

interface Place {
  index: number;
  game: Game;
  node: TurnNode;
}

/** The address is `#place` in the first game, and `#game/place` in a later one. */
function placeInAddress(games: Game[]): Place {
  const [place = '', number = '1'] = location.hash.slice(1).split('/').reverse();
  const index = games[Number(number) - 1] ? Number(number) - 1 : 0;
  const game = games[index] as Game;
  return { index, game, node: nodeAt(game.root, place) };
}

function Status({ game, node }: Place): JSX.Element {
  const ending = endingAt(game, node);
  const next = node.parent ? turnHeading(node) : toMoveText(node.frame);
  return (
    <div class="shown" role="status">
      <h2>{ending ? endingText(ending) : next}</h2>
      <p>{turnText(node)}</p>
      <p class="comment">
        {[node.notes.preface, commentOf(node), node.notes.review?.reason, node.notes.afterword]
          .filter(Boolean)
          .join('\n')}
      </p>
    </div>
  );
}

function Details({ game }: { game: Game }): JSX.Element {
  const summary = ['Event', 'Date'].map((name) => tagOf(game, name)).filter(Boolean);
  const tags = game.tags.filter(([name]) => tagOf(game, name));
  return (
    <details class="details">
      <summary>{[...summary, `${tagOf(game, 'Rules')} rules`, 'legend'].join(' · ')}</summary>
      <Legend />
      <p>← → step, ↓ ↑ enter and leave a variation, Space plays. Scores are North’s.</p>
      <dl>
        {tags.map(([name, value]) => [<dt key="name">{name}</dt>, <dd key="value">{value}</dd>])}
      </dl>
    </details>
  );
}

function Replay({ games }: { games: Game[] }): JSX.Element {
  const [place, setPlace] = useState(() => placeInAddress(games));
  const [playing, setPlaying] = useState(false);
  const [flipped, setFlipped] = useState(false);
  const { index, game, node } = place;
  const [worst] = useMemo(() => worstTurns(game.root), [game]);

  const show = (next: Place): void => {
    setPlace(next);
    history.replaceState(
      null,
      '',
      `#${next.index ? `${next.index + 1}/` : ''}${placeOf(next.node)}`,
    );
  };
  const select = (next: TurnNode): void => {
    setPlaying(false);
    show({ ...place, node: next });
  };
  const toggle = (): void => {
    if (!playing && !node.children.length) show({ ...place, node: game.root });
    setPlaying(!playing);
  };
  useKeys({ ' ': toggle, f: () => setFlipped(!flipped) });
  useLayoutEffect(() => {
    window.onhashchange = () => setPlace(placeInAddress(games));
    document.title = titleOf(game);
  }, [games, game]);
  useEffect(() => {
    const [next] = node.children;
    if (!next) setPlaying(false);
    if (!playing || !next) return;
    const timer = setTimeout(() => show({ ...place, node: next }), PLAY_INTERVAL);
    return () => clearTimeout(timer);
  }, [playing, node]);

  const turns = <TurnList game={game} version={0} current={node} onSelect={select} />;
  const footer = (
    <>
      <Stepper root={game.root} current={node} onSelect={select}>
        <IconButton
          icon={playing ? 'pause' : 'run'}
          label={playing ? 'Pause' : 'Play'}
          onClick={toggle}
        />
      </Stepper>
      <div class="row tools">
        <IconButton icon="flip" label="Turn the board" onClick={() => setFlipped(!flipped)} />
        <span class="grow" />
        {worst && <Button onClick={() => select(worst)}>Worst turn: {numberOf(worst)}</Button>}
      </div>
    </>
  );
  return (
    <div class="screen">
      <div class="stage" role="img" aria-label="The board">
        <Board
          terrain={game.terrain}
          layout={node.frame}
          firstArsenals={game.root.frame.arsenals}
          flipped={flipped}
          slide={playing ? node.actions : []}
          {...lastTurn(node.actions, node.frame)}
        />
      </div>
      <Panel rest={turns} footer={footer}>
        {games.length > 1 && (
          <div class="row">
            <select
              class="grow"
              aria-label="Game"
              value={index}
              onChange={({ currentTarget }) => {
                location.hash = `${currentTarget.selectedIndex + 1}/0`;
              }}
            >
              {games.map((other, number) => (
                <option key={other} value={number}>
                  {number + 1}. {titleOf(other)} · {resultText(other.result)}
                </option>
              ))}
            </select>
          </div>
        )}
        <Players game={game} frame={node.frame} toMove={node.parent && moverOf(node)} />
        <Graph root={game.root} version={0} current={node} onSelect={select} />
        <Status {...place} />
        <Details game={game} />
      </Panel>
    </div>
  );
}

const games = [...document.querySelectorAll('script.game')].map(({ textContent }) =>
  gameOf(JSON.parse(textContent ?? '') as ReplayedGame),
);
guardAgainstSlips();
render(<Replay games={games} />, document.body.appendChild(document.createElement('main')));
