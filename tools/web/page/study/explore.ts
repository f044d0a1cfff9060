/** The user's actions in analysis. */
import { report } from '../app/notices';
import { go } from '../app/router';
import type { Session } from '../app/session';
import { addGame } from '../app/store';
import type { Action } from '../board/squares';
import { isSettled } from '../game/changes';
import { ruleTags } from '../game/tree';

const studies = new WeakMap<Session, Promise<Session>>();

/** A game without a turn has none to hang a variation on, so its position is studied apart. */
async function studyApart(session: Session, actions: Action[]): Promise<boolean> {
  const { game } = session;
  const adding =
    studies.get(session) ?? addGame([...ruleTags(game), ['FEN', game.root.frame.kfen]], true);
  studies.set(session, adding);
  const study = await adding;
  const played = await study.play('analysis', actions);
  if (played && studies.delete(session)) go('analyse', study.id);
  return played;
}

export function analyse(session: Session, actions: Action[]): Promise<boolean> {
  const { game } = session;
  if (game.root.children.length || !isSettled(game)) return session.play('analysis', actions);
  return studyApart(session, actions).catch((error) => {
    report(error);
    return false;
  });
}
