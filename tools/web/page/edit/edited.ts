/** The position in the editor, and how others get there. */
import { call, openBytes, type Setup } from '../app/api';
import { Undoable } from '../app/history';
import { notify } from '../app/notices';
import type { Session } from '../app/session';
import { remembered, WORK_IN_HAND } from '../app/settings';
import { type Frame, sideOf, type Terrain } from '../board/position';
import { isPosition } from '../files/import';
import { isRecord, refuseTurns } from '../files/paste';
import { gameOf, lastOf, ruleTags, type Tags } from '../game/tree';
import { count } from '../game/words';

interface Edited {
  setup: Setup;
  rules: Tags;
  /** The user's own work, which no other position replaces unasked. */
  touched: boolean;
}

export const EMPTY: Setup = { terrain: {}, arsenals: {}, units: {}, side: 'north' };

export const edited = new Undoable(
  remembered<Edited>(
    'edited',
    { setup: EMPTY, rules: [['Rules', 'standard']], touched: false },
    WORK_IN_HAND,
  ),
  'edited',
);

export function changeSetup(setup: Setup, run?: object): void {
  const { retreat, units, side } = setup;
  const lapses = retreat && !(units[retreat] && sideOf(units[retreat]) === side);
  if (lapses) notify(`The retreat from ${retreat} is no longer owed`);
  if (setup === edited.state.value.setup) return;
  edited.change(
    { ...edited.state.value, setup: lapses ? { ...setup, retreat: null } : setup, touched: true },
    run,
  );
}

export const changeRules = (rules: Tags): void =>
  edited.change({ ...edited.state.value, rules, touched: true });

function load(terrain: Terrain, frame: Frame, rules: Tags, touched: boolean): void {
  const { arsenals, units, side, turn, retreat, moved } = frame;
  if (moved.length)
    notify(
      `The editor begins the turn afresh, so the ${count(moved.length, 'unit')} that had moved may move again`,
    );
  const next = { setup: { terrain, arsenals, units, side, turn, retreat }, rules, touched };
  if (edited.state.value.setup === EMPTY) edited.state.value = next;
  else edited.change(next);
}

export function loadShown({ game, place }: Session): void {
  load(game.terrain, place.peek().frame, ruleTags(game), false);
}

export async function loadDeployment(name = ''): Promise<void> {
  const { rules } = edited.state.value;
  const { terrain, start } = await call('deployment', { tags: rules, name });
  load(terrain, start, rules, !!name);
}

/** On entering the editor. `shown` is a game that has been in view since it was left. */
export async function prepareEditor(shown: Session | null): Promise<void> {
  const { setup, touched } = edited.state.value;
  if (touched) return;
  if (shown) loadShown(shown);
  else if (setup === EMPTY) await loadDeployment();
}

/** A pasted position stays in the editor, under the editor's rules unless it names its own. */
export async function receivePosition(text: string): Promise<boolean> {
  if (!isRecord(text)) return refuseTurns(text);
  const opened = await openBytes(await new Blob([text]).arrayBuffer(), 0);
  const game = 'game' in opened && gameOf(opened.game);
  if (!game || !isPosition(game)) return false;
  const rules = /rules/i.test(text) ? ruleTags(game) : edited.state.value.rules;
  load(game.terrain, lastOf(game.root).frame, rules, true);
  return true;
}
