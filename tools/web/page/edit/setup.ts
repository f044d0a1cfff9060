/** A position that is being put together, for the editor and for free deployments. */
import { useState } from 'preact/hooks';
import { call, type Setup } from '../app/api';
import { useTask } from '../app/tasks';
import type { Frame, Layout } from '../board/position';
import type { Square } from '../board/squares';
import type { Tags } from '../game/tree';

export function without<Value>(
  record: Record<Square, Value>,
  square: Square,
): Record<Square, Value> {
  const { [square]: _, ...rest } = record;
  return rest;
}

/** A unit that lands on another changes places with it, and one that leaves the board is gone. */
export function moveUnit(setup: Setup, from: Square, to: Square | null): Setup {
  const [unit, other] = [setup.units[from], to && setup.units[to]];
  if (!unit || (to && setup.terrain[to] === 'mountain')) return setup;
  return {
    ...setup,
    retreat:
      setup.retreat === from ? to : setup.retreat && setup.retreat === to ? from : setup.retreat,
    units: {
      ...without(setup.units, from),
      ...(other && { [from]: other }),
      ...(to && { [to]: unit }),
    },
  };
}

export interface Checked {
  /** The setup itself, with the network as last reported. */
  layout: Layout;
  problem: string | null;
  /** The position, if it is legal and the server has said so. */
  legal: Frame | null;
}

export function useCheck(setup: Setup, rules: Tags, deploying = false): Checked {
  const [last, setLast] = useState<{
    setup: Setup;
    rules: Tags;
    frame: Frame | null;
    problem: string | null;
  }>();
  useTask(
    async (abort) => {
      const answer = await call('setup', { ...setup, tags: rules, deploying });
      if (!abort.aborted) setLast({ ...answer, setup, rules });
    },
    [setup, rules],
  );
  const { offline = [], lines = { north: '', south: '' } } = last?.frame ?? {};
  return {
    layout: { units: setup.units, arsenals: setup.arsenals, offline, lines },
    problem: last?.problem ?? null,
    legal: last?.setup === setup && last.rules === rules && !last.problem ? last.frame : null,
  };
}
