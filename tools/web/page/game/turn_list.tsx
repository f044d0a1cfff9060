/** The turns of a game, with their comments and variations. */
import { Fragment, type JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { type Action, movesOf, targetOf } from '../board/squares';
import {
  alternativesOf,
  type Game,
  lastOf,
  lineFrom,
  moverOf,
  numberOf,
  type TurnNode,
} from './tree';
import {
  commentOf,
  endingAt,
  endingText,
  faultOf,
  glyphText,
  nameOf,
  northScore,
  scoreText,
  titleOf,
} from './words';

/** Actions for reading: the final pass is left out, unless it is all there is. */
export function Actions({ actions }: { actions: Action[] }): JSX.Element {
  const moves = movesOf(actions);
  const target = targetOf(actions.at(-1) ?? '');
  return (
    <span class="actions">
      {moves.map(({ from, to }) => [<i key={from}>{from}</i>, `${to} `])}
      {target ? <b>×{target}</b> : !moves.length && 'pass'}
    </span>
  );
}

interface TurnListProps {
  game: Game;
  /** Changes whenever the tree does. */
  version: number;
  current: TurnNode;
  /** With the game's title and a review's reasons, which other views show elsewhere. */
  full?: boolean;
  mainOnly?: boolean;
  onSelect: (node: TurnNode) => void;
}

export function TurnList(props: TurnListProps): JSX.Element {
  const { game, version, current, onSelect } = props;
  const list = useRef<HTMLElement>(null);
  const select = useRef(onSelect);
  select.current = onSelect;

  // Preact skips an element that it is given again, so an action in a long game draws one row.
  const drawn = useMemo(() => new WeakMap<TurnNode, { state: string; row: JSX.Element }>(), []);
  const buttons = useMemo(() => new WeakMap<TurnNode, HTMLElement | null>(), []);
  const drawButton = (node: TurnNode): JSX.Element => {
    const state = JSON.stringify([node.actions, node.notes]);
    const known = drawn.get(node);
    if (known?.state === state) return known.row;
    const score = northScore(node);
    const row = (
      <button
        type="button"
        class={`turn ${moverOf(node)} ${faultOf(node) ?? ''}`}
        tabIndex={-1}
        ref={(button) => void buttons.set(node, button)}
        onClick={() => select.current(node)}
      >
        <span class="number">{numberOf(node)}</span>
        <Actions actions={node.actions} />
        <span class="glyphs">{node.notes.glyphs?.map(glyphText).join(' ')}</span>
        <span class="score">{score && scoreText(score)}</span>
      </button>
    );
    drawn.set(node, { state, row });
    return row;
  };

  // A step through a long game must not draw the list again, so the mark is moved by hand.
  const rows = useMemo(() => {
    const remark = (text?: string): JSX.Element | null =>
      text ? <p class="comment">{text}</p> : null;
    const drawTurn = (node: TurnNode): JSX.Element => (
      <Fragment key={numberOf(node)}>
        {remark(node.notes.preface)}
        {drawButton(node)}
        {remark(commentOf(node))}
        {props.full && remark(node.notes.review?.reason)}
        {(props.mainOnly ? [] : alternativesOf(node)).map((other) => (
          <Fragment key={other}>
            <div class="variation">{lineFrom(other).map(drawTurn)}</div>
            {remark(other.notes.afterword)}
          </Fragment>
        ))}
      </Fragment>
    );
    const caption = props.full && game.root.children.length ? titleOf(game) : nameOf(game);
    const ending = endingAt(game, lastOf(game.root));
    return (
      <>
        {caption && <p class="caption">{caption}</p>}
        {remark(commentOf(game.root))}
        {lineFrom(game.root.children[0]).map(drawTurn)}
        {ending && <p class="result">{endingText(ending)}</p>}
      </>
    );
  }, [game, version]);

  useLayoutEffect(() => {
    const button = buttons.get(current);
    button?.setAttribute('aria-current', 'step');
    // It runs after the next layout, and again when a hint or a warning takes some of the room.
    // scrollIntoView would scroll the panel too.
    const observer = new ResizeObserver(() => {
      const box = list.current;
      box?.scrollTo(
        0,
        button ? button.offsetTop - (box.clientHeight - button.offsetHeight) / 2 : 0,
      );
    });
    if (list.current) observer.observe(list.current);
    return () => {
      observer.disconnect();
      button?.removeAttribute('aria-current');
    };
  }, [current, rows]);

  return (
    <section class="turns" aria-label="Turns" ref={list}>
      {rows}
    </section>
  );
}
