/** An open game, its history and the place that is shown. Every action goes through the rules. */
import { batch, type Signal, signal } from '@preact/signals';
import type { Ending, Frame } from '../board/position';
import type { Action, Square } from '../board/squares';
import { continueGame, explore, moveResult, removeTurn, setEnding } from '../game/changes';
import {
  type Game,
  type GameRecord,
  gameOf,
  isFinished,
  isLive,
  lastOf,
  lineFrom,
  nodeAt,
  placeOf,
  type ReplayedGame,
  recordOf,
  replayedOf,
  type TurnNode,
} from '../game/tree';
import { endingAt, endingText, resultOf } from '../game/words';
import { call, type Position, type View } from './api';
import { History, type Undoer } from './history';
import { notify, report } from './notices';
import { frameAfter, positionAt, viewOf } from './positions';

/** How many turns the snapshots of one game may hold together. */
const HISTORY_TURNS = 2_000_000;

/** A turn, as far as `actions` go. */
export interface Place {
  node: TurnNode;
  actions: Action[];
  frame: Frame;
  /** The actions that were just played, for the board to show in motion. */
  fresh?: Action[];
}

/** A place that can be stored: a node's, and how many of its actions. */
type Bookmark = [node: string, actions: number];

interface Snapshot {
  game: GameRecord | ReplayedGame;
  place: Bookmark;
}

/** Where actions go: on in the game itself, or into the analysis of the place shown. */
export type Mode = 'game' | 'analysis';

/** Actions that the rules have yet to answer. */
export interface Pending {
  mode: Mode;
  place: Bookmark;
  actions: Action[];
}

const placeAfter = (node: TurnNode): Place => ({ node, actions: node.actions, frame: node.frame });

/** The node at which a turn began, and its actions so far. */
export interface Progress {
  start: TurnNode;
  begun: Action[];
}

export function turnInProgress({ node, actions }: Place): Progress {
  const over = isFinished(node) && actions.length === node.actions.length;
  return over || !node.parent ? { start: node, begun: [] } : { start: node.parent, begun: actions };
}

async function placeWithin(game: Game, node: TurnNode, count: number): Promise<Place> {
  if (!node.parent || count >= node.actions.length) return placeAfter(node);
  if (count <= 0) return placeAfter(node.parent);
  const actions = node.actions.slice(0, count);
  return { node, actions, frame: await frameAfter(game, node.parent, actions) };
}

const findPlace = (game: Game, [node, count]: Bookmark): Promise<Place> =>
  placeWithin(game, nodeAt(game.root, node), count);

export class Session {
  readonly place: Signal<Place>;
  /** What can be done at the place; null until the rules have said. */
  readonly view = signal<View | null>(null);
  /** Grows with each change of the game. */
  readonly version = signal(0);
  readonly selected = signal<Square | null>(null);
  readonly pointed = signal<Square | null>(null);
  readonly deleted = signal(false);
  /** The inputs that wait for the rules. */
  readonly waiting = signal<{ mode: Mode; actions: Action[]; meant: string }[]>([]);
  onChange?: () => void;
  onTurnEnd?: (node: TurnNode) => void;
  private readonly history: History<Snapshot>;
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    public game: Game,
    readonly id = '',
  ) {
    this.place = signal(placeAfter(game.root));
    this.goTo(lastOf(game.root));
    this.history = new History<Snapshot>({
      key: id,
      capture: () => ({ game: replayedOf(this.game), place: this.bookmark() }),
      shrink: ({ game, place }) => ({
        game: 'start' in game ? recordOf(gameOf(game)) : game,
        place,
      }),
      limit: Math.ceil(HISTORY_TURNS / Math.max(lineFrom(game.root).length, 200)),
    });
  }

  private bookmark(): Bookmark {
    const { node, actions } = this.place.peek();
    return [placeOf(node), actions.length];
  }

  progress(mode: Mode): Progress {
    return turnInProgress(mode === 'game' ? placeAfter(lastOf(this.game.root)) : this.place.peek());
  }

  /** The position shown, after any further actions. */
  position(more: Action[] = []): Position {
    const { start, begun } = this.progress('analysis');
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

  /** Jobs that ask the rules run one after another, so that quick clicks keep their order. */
  private enqueue(job: () => Promise<unknown>): Promise<boolean> {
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

  /** Goes one action back or on. */
  step(direction: 1 | -1): Promise<boolean> {
    return this.enqueue(async () => {
      const { game } = this;
      const { node, actions } = this.place.peek();
      const [next] = node.children;
      const leaves = direction > 0 && next && actions.length === node.actions.length;
      const place = await (leaves
        ? placeWithin(game, next, 1)
        : placeWithin(game, node, actions.length + direction));
      if (game === this.game) this.show(place);
    });
  }

  /** Changes the game as part of the history's last step, and has it saved. */
  private apply(change: () => void): void {
    batch(() => {
      const { game } = this;
      const last = lastOf(game.root);
      const ending = endingAt(game, last);
      change();
      if (game === this.game && lastOf(game.root) !== last) moveResult(game, last, ending);
      const won = lastOf(this.game.root).frame.ending;
      if (won) this.game.result = resultOf(won);
      this.version.value++;
    });
    this.onChange?.();
  }

  /** Changes the game in a step that can be undone; see History.note. */
  edit(label: string, change: () => void, run?: object): void {
    this.history.note(label, run);
    this.apply(change);
  }

  /** Takes another copy of the game. One who was at its end stays at the end. */
  replace(label: string, game: Game): void {
    const { node } = this.place.peek();
    const atEnd = node === lastOf(this.game.root);
    this.edit(label, () => {
      this.game = game;
      this.goTo(atEnd ? lastOf(game.root) : nodeAt(game.root, placeOf(node)));
    });
  }

  private checkOpen(): void {
    const ending = endingAt(this.game, lastOf(this.game.root));
    if (ending) throw new Error(`the game is already over: ${endingText(ending)}`);
  }

  /** Ends the game off the board, unless it has ended meanwhile. */
  finish(ending: Ending, run?: object): void {
    this.checkOpen();
    this.edit('the result', () => setEnding(this.game, ending), run);
  }

  /** Asks the rules, and returns the change that adds the actions, unless the game has moved on. */
  private async prepare(mode: Mode, actions: Action[]): Promise<() => void> {
    const { start, begun } = this.progress(mode);
    const place = placeOf(start);
    const view = await viewOf(positionAt(this.game, start, [...begun, ...actions]));
    // The tree may have been replaced by a newer copy.
    const now =
      mode === 'game' ? this.progress(mode) : { start: nodeAt(this.game.root, place), begun };
    if (mode === 'game') this.checkOpen();
    if (now.start.frame.kfen !== start.frame.kfen || now.begun.join() !== begun.join())
      throw new Error('the game has changed meanwhile');
    return () => {
      const { turns } = view.game;
      let node = now.start;
      for (const turn of turns) {
        node = mode === 'game' ? continueGame(node, turn) : explore(this.game, node, turn);
        if (mode === 'game' && isFinished(node)) this.onTurnEnd?.(node);
      }
      const last = turns.at(-1) ?? node;
      const fresh = last.actions.slice(turns.length > 1 ? 0 : begun.length);
      this.show({ node, actions: last.actions, frame: last.frame, fresh }, view);
    };
  }

  /** Actions are for the turn that their player saw, and no later one. A refusal is a notice. */
  play(mode: Mode, actions: Action[], run?: object): Promise<boolean> {
    const turn = (): string => this.progress(mode).start.frame.kfen;
    const input = { mode, actions, meant: turn() };
    const label = mode === 'analysis' && isLive(this.game) ? 'a move of the analysis' : '';
    this.waiting.value = [...this.waiting.value, input];
    return this.enqueue(async () => {
      let change: () => void;
      try {
        if (turn() !== input.meant) throw new Error('that turn is over');
        change = await this.prepare(mode, actions);
      } finally {
        this.waiting.value = this.waiting.value.filter((other) => other !== input);
      }
      notify('');
      this.edit(label, change, run);
    });
  }

  /** The engine's answer to `position`. It is undone together with the turn that it answers. */
  answer(position: Frame, actions: Action[]): Promise<boolean> {
    return this.enqueue(async () => {
      if (lastOf(this.game.root).frame === position && isLive(this.game))
        this.apply(await this.prepare('game', actions));
    });
  }

  /** One for each input, so that a refused one does not take the others with it. */
  pending(): Pending[] {
    const place = this.bookmark();
    return this.waiting.peek().map(({ mode, actions }) => ({ mode, actions, place }));
  }

  async resume(pending: Pending[]): Promise<void> {
    if (pending[0]) this.show(await findPlace(this.game, pending[0].place));
    await Promise.all(pending.map(({ mode, actions }) => this.play(mode, actions)));
  }

  /** Removes a turn with all that follows it. */
  remove(node: TurnNode): void {
    this.edit('the deletion', () => {
      removeTurn(node);
      this.goTo(node.parent ?? node);
    });
  }

  /** Takes back a result that the board does not show, or else the turn, if one is given. */
  takeBack(choose: () => TurnNode | null): Promise<boolean> {
    return this.enqueue(async () => {
      const { game } = this;
      const declared = game.result !== '*' && !lastOf(game.root).frame.ending;
      const parent = choose()?.parent;
      if (!declared && !parent) return;
      this.history.noteRetreat('the take-back', true);
      this.apply(() => {
        if (declared) setEnding(game, null);
        else if (parent) parent.children = [];
        this.goTo(lastOf(game.root));
      });
    });
  }

  /** A turn that was begun before the history was can still be taken back, action by action. */
  private async unplay(): Promise<void> {
    const { game } = this;
    const node = lastOf(game.root);
    const { actions, frame } = await placeWithin(game, node, node.actions.length - 1);
    if (game !== this.game) return;
    this.history.noteRetreat('', false);
    this.apply(() => {
      if (node.actions.length > 1) Object.assign(node, { actions, frame });
      else if (node.parent) node.parent.children = [];
      this.goTo(lastOf(game.root));
    });
  }

  private async restore(mode: Mode, { game: record, place }: Snapshot): Promise<void> {
    const game = gameOf('start' in record ? record : await call('replay', { game: record }));
    const shown = mode === 'game' ? placeAfter(lastOf(game.root)) : await findPlace(game, place);
    this.apply(() => {
      this.game = game;
      this.show(shown);
    });
  }

  /** In the game itself the end stays in view, and in analysis the place of each change. */
  undoer(mode: Mode): Undoer {
    const { past, future } = this.history;
    const unplays = (): boolean =>
      mode === 'game' &&
      !past.value.length &&
      isLive(this.game) &&
      !isFinished(lastOf(this.game.root));
    const travel = (direction: 'undo' | 'redo'): Promise<void> =>
      direction === 'undo' && unplays()
        ? this.unplay()
        : this.history.travel(direction, (state) => this.restore(mode, state));
    return {
      canUndo: past.value.length > 0 || unplays(),
      canRedo: future.value.length > 0,
      travel: (direction) => this.enqueue(() => travel(direction)),
    };
  }
}
