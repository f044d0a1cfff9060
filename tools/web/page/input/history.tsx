/** The turn list and the stepper of an open game. */
import type { JSX } from 'preact';
import type { Session } from '../app/session';
import { Stepper } from '../game/stepper';
import type { TurnNode } from '../game/tree';
import { TurnList } from '../game/turn_list';
import { useKeys } from '../ui/keys';

export function History({
  session,
  onSelect = session.goTo,
}: {
  session: Session;
  onSelect?: (node: TurnNode) => void;
}): JSX.Element {
  const { game } = session;
  const { node } = session.place.value;
  useKeys({ 'Shift+ArrowLeft': () => session.step(-1), 'Shift+ArrowRight': () => session.step(1) });
  return (
    <>
      <TurnList game={game} version={session.version.value} current={node} onSelect={onSelect} />
      <Stepper root={game.root} current={node} onSelect={onSelect} />
    </>
  );
}
