/** An open game and the place in it that is shown. Every action goes through the server's rules. */
import { batch, type Signal, signal } from '@preact/signals';
import type { Frame } from '../board/position';
import type { Action, Square } from '../board/squares';
import {
  addTurn,
  type Game,
  isFinished,
  isMainLine,
  lastOf,
  nodeAt,
  pathTo,
  placeOf,
  type Result,
  removeTurn,
  setTag,
  type Tags,
  type TurnNode,
  tagOf,
} from '../game/tree';
import { winFor } from '../game/words';
import { call, type Position, type View } from './api';
import { notify, report } from './notices';

/** A turn, as far as `actions` go. */
export interface Place {
  node: TurnNode;
  actions: Action[];
  frame: Frame;
  /** The actions that were just played, for the board to show in motion. */
  fresh?: Action[];
}

const placeAfter = (node: TurnNode): Place => ({ node, actions: node.actions, frame: node.frame });

/** The node at which the turn in progress began, and its actions so far. */
export function turnInProgress({ node, actions }: Place): { start: TurnNode; begun: Action[] } {
  const over = isFinished(node) && actions.length === node.actions.length;
  return over || !node.parent ? { start: node, begun: [] } : { start: node.parent, begun: actions };
}

export const ruleTags = (game: { tags: Tags }): Tags =>
  ['Rules', 'HouseRules', 'TurnLimit'].flatMap((name): Tags => {
    const value = tagOf(game, name);
    return value ? [[name, value]] : [];
  });

export const positionAt = (
  game: Game,
  { frame }: { frame: Frame },
  actions: Action[] = [],
): Position => ({
  tags: [...ruleTags(game), ['FEN', frame.kfen]],
  actions,
});

/** With its history, from which an engine that plays learns that it is making no progress. */
export const positionWithHistory = (game: Game, node: TurnNode): Position =>
  positionAt(
    game,
    game.root,
    pathTo(node).flatMap(({ actions }) => actions),
  );

export const frameOf = ({ game }: View): Frame => game.turns.at(-1)?.frame ?? game.start;

const CACHED_VIEWS = 200;
const views = new Map<string, Promise<View>>();

export function viewOf(position: Position): Promise<View> {
  const key = JSON.stringify(position);
  const view = views.get(key) ?? call('position', position);
  views.set(key, view);
  if (views.size > CACHED_VIEWS) views.delete(views.keys().next().value ?? key);
  return view;
}

export class Session {
  readonly place: Signal<Place>;
  /** What can be done at the place; null until the server has said. */
  readonly view = signal<View | null>(null);
  /** Grows with each change of the game. */
  readonly version = signal(0);
  readonly selected = signal<Square | null>(null);
  readonly pointed = signal<Square | null>(null);
  onChange?: () => void;
  onTurnEnd?: (node: TurnNode) => void;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    public game: Game,
    readonly id = '',
  ) {
    this.place = signal(placeAfter(game.root));
    this.goTo(lastOf(game.root));
  }

  /** The position shown, after any further actions. */
  position(more: Action[] = []): Position {
    const { start, begun } = turnInProgress(this.place.peek());
    return positionAt(this.game, start, [...begun, ...more]);
  }

  private show(place: Place, view: View | null = null): void {
    batch(() => {
      if (!place.fresh || place.frame.turn !== this.place.peek().frame.turn)
        this.selected.value = null;
      this.place.value = place;
      this.view.value = view;
    });
    if (view) return;
    viewOf(this.position()).then((answer) => {
      if (this.place.peek() === place) this.view.value = answer;
    }, report);
  }

  readonly goTo = (node: TurnNode): void => this.show(placeAfter(node));

  /** Jobs that ask the server run one after another, so that quick clicks keep their order. */
  private enqueue(job: () => Promise<void>): Promise<boolean> {
    const done = this.queue.then(job).then(
      () => true,
      (error) => {
        report(error);
        return false;
      },
    );
    this.queue = done;
    return done;
  }

  /** The node's counterpart, in case another tab has replaced the tree meanwhile. */
  private current(node: TurnNode): TurnNode {
    const found = nodeAt(this.game.root, placeOf(node));
    if (found.frame.kfen !== node.frame.kfen) throw new Error('the game has changed meanwhile');
    return found;
  }

  /** Changes the game, and has it saved. */
  edit(change: () => void): void {
    batch(() => {
      const last = lastOf(this.game.root);
      change();
      if (lastOf(this.game.root) !== last) this.reopen();
      const { ending } = lastOf(this.game.root).frame;
      if (ending) this.game.result = ending.winner ? winFor(ending.winner) : '1/2-1/2';
      this.version.value++;
    });
    this.onChange?.();
  }

  private reopen(): void {
    this.game.result = '*';
    setTag(this.game, 'Termination', '');
  }

  /** Ends the game off the board. */
  finish(result: Result, termination: string): void {
    this.edit(() => {
      this.game.result = result;
      setTag(this.game, 'Termination', termination);
    });
  }

  /** Play past a resignation is a variation, which in PGN has to repeat the last turn. */
  private openEnd(node: TurnNode): TurnNode {
    const closed = this.game.result !== '*' && !node.children.length && isMainLine(node);
    if (!closed || !node.parent) return node;
    const copy = { ...node, children: [], notes: {} };
    node.parent.children.push(copy);
    return copy;
  }

  /** Plays actions, or text that names some, at the place shown. A refusal becomes a notice. */
  play(input: Action[] | string, { oneTurn = false } = {}): Promise<boolean> {
    const { turn } = this.place.peek().frame;
    return this.enqueue(async () => {
      const { start, begun } = turnInProgress(this.place.peek());
      if (oneTurn && start.frame.turn !== turn) throw new Error('the turn is over');
      const view = await viewOf(
        typeof input === 'string' ? { ...this.position(), typed: input } : this.position(input),
      );
      const { turns } = view.game;
      const last = turns.at(-1);
      if (oneTurn && turns.length > 1) throw new Error('that is more than one turn');
      if (!last) return;
      notify('');
      this.edit(() => {
        let node = this.openEnd(this.current(start));
        for (const { actions, frame } of turns) {
          node = addTurn(node, actions, frame);
          if (isFinished(node)) this.onTurnEnd?.(node);
        }
        const fresh = last.actions.slice(turns.length > 1 ? 0 : begun.length);
        this.show({ node, actions: last.actions, frame: last.frame, fresh }, view);
      });
    });
  }

  async frameAfter(node: TurnNode, actions: Action[]): Promise<Frame> {
    return frameOf(await viewOf(positionAt(this.game, node, actions)));
  }

  /** Ends the main line with an opponent's turn, unless the game has changed meanwhile. */
  async append(start: TurnNode, actions: Action[], abort: AbortSignal): Promise<void> {
    const frame = await this.frameAfter(start, actions);
    const last = lastOf(this.game.root);
    if (
      abort.aborted ||
      this.game.result !== '*' ||
      (isFinished(last) ? last : last.parent) !== start
    )
      return;
    this.edit(() => {
      const node = addTurn(start, actions, frame);
      this.onTurnEnd?.(node);
      this.show({ ...placeAfter(node), fresh: actions });
    });
  }

  private async placeWithin(node: TurnNode, count: number): Promise<Place> {
    if (!node.parent || count >= node.actions.length) return placeAfter(node);
    if (count <= 0) return placeAfter(node.parent);
    const actions = node.actions.slice(0, count);
    return { node, actions, frame: await this.frameAfter(node.parent, actions) };
  }

  /** Goes one action back or on. */
  step(direction: 1 | -1): Promise<boolean> {
    return this.enqueue(async () => {
      const { node, actions } = this.place.peek();
      const [next] = node.children;
      const leaves = direction > 0 && next && actions.length === node.actions.length;
      this.show(
        await this.placeWithin(leaves ? next : node, leaves ? 1 : actions.length + direction),
      );
    });
  }

  /** Removes a turn with all that follows it. */
  remove(node: TurnNode): void {
    this.edit(() => {
      removeTurn(node);
      this.goTo(node.parent ?? node);
    });
  }

  /** Goes back to before a turn of the main line, which none of its variations then replaces. */
  takeBack({ parent }: TurnNode): void {
    if (!parent) return;
    this.edit(() => {
      parent.children = [];
      this.goTo(parent);
    });
  }

  /** Removes the last action of the turn that `choose` then finds, with all that follows it. */
  undo(choose: () => TurnNode | null): Promise<boolean> {
    return this.enqueue(async () => {
      const chosen = choose();
      if (!chosen?.parent) return;
      if (chosen.actions.length === 1) return this.remove(chosen);
      const { actions, frame } = await this.placeWithin(chosen, chosen.actions.length - 1);
      this.edit(() => {
        if (isMainLine(chosen)) this.reopen();
        this.goTo(Object.assign(this.current(chosen), { actions, frame, children: [], notes: {} }));
      });
    });
  }

  /** Takes a newer copy of the game. One who was at its end stays at the end. */
  replace(game: Game): void {
    const { node } = this.place.peek();
    const atEnd = node === lastOf(this.game.root);
    this.game = game;
    batch(() => {
      this.goTo(atEnd ? lastOf(game.root) : nodeAt(game.root, placeOf(node)));
      this.version.value++;
    });
  }
}
