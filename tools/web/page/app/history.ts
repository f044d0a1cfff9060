/** The changes of a game or a setup, as the states between them. It outlasts a reload. */
import { type Signal, signal } from '@preact/signals';
import { notify } from './notices';
import { tabStore } from './storage';

/** Characters, for each direction. */
const STORED_SIZE = 150_000;

/** Undoing no more than a turn's actions, to play others, is no slip. */
const TRIAL_STEPS = 6;

interface Step<State> {
  state: State;
  /** Names a change that the board may not show, as in "Undid the comment". */
  label: string;
  /** What Redo could reach before this change, if that was much. */
  abandoned?: State;
}

type Restore<State> = (state: State) => unknown;

interface Subject<State> {
  capture: () => State;
  /** Where it is stored; none for a history that ends with the page. */
  key?: string;
  /** A state without what can be worked out again. */
  shrink?: (state: State) => State;
  limit?: number;
}

export class History<State> {
  readonly past = signal<Step<State>[]>([]);
  readonly future = signal<Step<State>[]>([]);
  private run?: object;

  constructor(private readonly subject: Subject<State>) {
    if (!subject.key) return;
    const key = `history:${subject.key}`;
    [this.past.value, this.future.value] = tabStore.read<[[], []]>(key) ?? [[], []];
    addEventListener('pagehide', () => {
      const steps = [this.past, this.future].map((stack) => this.latest(stack.value));
      if (steps.flat().length) tabStore.write(key, steps);
      else tabStore.remove(key);
    });
  }

  private latest(steps: Step<State>[]): Step<State>[] {
    const kept = [];
    let size = 0;
    for (const { state, label } of steps.toReversed()) {
      const step = { state: this.subject.shrink?.(state) ?? state, label };
      size += JSON.stringify(step).length;
      if (size > STORED_SIZE && kept.length) break;
      kept.unshift(step);
    }
    return kept;
  }

  private push(stack: Signal<Step<State>[]>, step: Step<State>): void {
    stack.value = [...stack.value, step].slice(-(this.subject.limit ?? 10_000));
  }

  /** Before a change. Changes in a row with the same `run`, such as typing, make one step. */
  note(label = '', run?: object): void {
    const undone = this.future.value;
    const much = undone.length > TRIAL_STEPS || undone.some((step) => step.label);
    const abandoned = much ? undone[0]?.state : undefined;
    if (!run || run !== this.run)
      this.push(this.past, { state: this.subject.capture(), label, abandoned });
    this.future.value = [];
    this.run = run;
  }

  /** Before a change that goes backwards, which Redo then reverses. So does Undo, if `undoable`. */
  noteRetreat(label: string, undoable: boolean): void {
    const step = { state: this.subject.capture(), label };
    if (undoable) this.push(this.past, step);
    this.push(this.future, { ...step, label: '' });
    this.run = undefined;
  }

  async travel(direction: 'undo' | 'redo', restore: Restore<State>): Promise<void> {
    const [from, to] = direction === 'undo' ? [this.past, this.future] : [this.future, this.past];
    const step = from.value.at(-1);
    if (!step) return;
    const state = this.subject.capture();
    await restore(step.state);
    from.value = from.value.filter((other) => other !== step);
    to.value = to.value.filter((other) => other.state !== step.state);
    this.push(to, { state, label: step.label });
    this.run = undefined;
    const { label, abandoned } = step;
    if (abandoned === undefined)
      return notify(label && `${direction === 'undo' ? 'Undid' : 'Redid'} ${label}`);
    notify('That change had replaced others that were undone', {
      'Bring those back': () => {
        this.note();
        return restore(abandoned);
      },
    });
  }

  clear(): void {
    this.past.value = [];
    this.future.value = [];
  }
}

/** What the Undo and Redo buttons work. */
export interface Undoer {
  canUndo: boolean;
  canRedo: boolean;
  travel: (direction: 'undo' | 'redo') => unknown;
}

/** A value whose changes can be undone. */
export class Undoable<Value> implements Undoer {
  readonly history: History<Value>;

  constructor(
    readonly state: Signal<Value>,
    key: string,
  ) {
    this.history = new History({ capture: () => state.peek(), key });
  }

  get canUndo(): boolean {
    return this.history.past.value.length > 0;
  }

  get canRedo(): boolean {
    return this.history.future.value.length > 0;
  }

  change(value: Value, run?: object): void {
    if (JSON.stringify(value) === JSON.stringify(this.state.peek())) return;
    this.history.note('', run);
    this.state.value = value;
  }

  travel(direction: 'undo' | 'redo'): unknown {
    return this.history.travel(direction, (value) => {
      this.state.value = value;
    });
  }
}
