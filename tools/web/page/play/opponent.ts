/** Has the engine play its turns. */
import { useState } from 'preact/hooks';
import { search } from '../app/api';
import { isAbort, messageOf } from '../app/notices';
import { positionWithHistory } from '../app/positions';
import type { Session } from '../app/session';
import { syncGame } from '../app/store';
import { useTask } from '../app/tasks';
import { lastOf } from '../game/tree';
import type { GameClock } from './clock';

const MOVETIME = 2000;

/** Of several tabs that show one game, only one may answer for the engine. */
function useLead(id: string): boolean {
  const [leads, setLeads] = useState(false);
  useTask(
    async (abort) => {
      try {
        await navigator.locks.request(`engine:${id}`, { signal: abort }, () => {
          setLeads(true);
          return (
            abort.aborted || new Promise((resolve) => abort.addEventListener('abort', resolve))
          );
        });
      } catch {
        // There are no locks where storage is denied, or over plain HTTP.
        setLeads(!abort.aborted);
      }
    },
    [id],
  );
  return leads;
}

interface Opponent {
  /** Whether it is working on its turn for this tab. */
  busy: boolean;
  /** Why it cannot play. */
  failure: string;
  retry: () => void;
}

export function useOpponent(
  session: Session,
  due: boolean,
  level: number,
  clock: GameClock | null,
): Opponent {
  const { game } = session;
  const last = lastOf(game.root);
  const leads = useLead(session.id);
  const [failure, setFailure] = useState('');
  const [attempt, setAttempt] = useState(0);
  useTask(
    async (abort) => {
      setFailure('');
      if (!due || !leads) return;
      const limits = clock
        ? {
            clock: {
              north: clock.remaining('north'),
              south: clock.remaining('south'),
              increment: clock.increment,
            },
          }
        : { movetime: MOVETIME };
      try {
        const turn = await search({ ...positionWithHistory(game, last), level, ...limits }, abort);
        // Another browser may have answered first.
        await syncGame(session.id);
        if (!abort.aborted) await session.answer(last.frame, turn);
      } catch (error) {
        if (!isAbort(error)) setFailure(messageOf(error));
      }
    },
    [last.frame, due, leads, attempt],
  );
  return { busy: due && leads && !failure, failure, retry: () => setAttempt(attempt + 1) };
}
