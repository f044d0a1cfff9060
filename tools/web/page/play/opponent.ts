/** Has the engine play its turns. */
import { useState } from 'preact/hooks';
import { search } from '../app/api';
import { isAbort, messageOf } from '../app/notices';
import { positionWithHistory, type Session } from '../app/session';
import { useTask } from '../app/tasks';
import { isFinished, lastOf } from '../game/tree';
import type { GameClock } from './clock';

const MOVETIME = 2000;

/** Of several tabs that show one game, only one may answer for the engine. */
function useLead(id: string): boolean {
  const [leads, setLeads] = useState(false);
  useTask(
    (abort) =>
      navigator.locks.request(`engine:${id}`, { signal: abort }, () => {
        setLeads(true);
        return abort.aborted || new Promise((resolve) => abort.addEventListener('abort', resolve));
      }),
    [id],
  );
  return leads;
}

/** Returns the reason if the engine cannot play, and a way to ask it again. */
export function useOpponent(
  session: Session,
  due: boolean,
  level: number,
  clock: GameClock | null,
): [string, () => void] {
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
        const unfinished = !isFinished(last) && last.parent;
        await session.append(
          unfinished || last,
          unfinished ? [...last.actions, ...turn] : turn,
          abort,
        );
      } catch (error) {
        if (!isAbort(error)) setFailure(messageOf(error));
      }
    },
    [last.frame, due, leads, attempt],
  );
  return [failure, () => setAttempt(attempt + 1)];
}
