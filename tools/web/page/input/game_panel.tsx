/** The panel of an open game, with its turns and the means to step through them. */
import type { ComponentChildren, JSX } from 'preact';
import type { Session } from '../app/session';
import { Stepper } from '../game/stepper';
import type { TurnNode } from '../game/tree';
import { TurnList } from '../game/turn_list';
import { useKeys } from '../ui/keys';
import { Panel } from '../ui/panel';
import { BoardTools } from './board_tools';

interface GamePanelProps {
  session: Session;
  onSelect?: (node: TurnNode) => void;
  full?: boolean;
  mainOnly?: boolean;
  tools: ComponentChildren;
  children: ComponentChildren;
}

export function GamePanel(props: GamePanelProps): JSX.Element {
  const { session, onSelect = session.goTo, full, mainOnly } = props;
  const { game } = session;
  const steps = { current: session.place.value.node, onSelect, mainOnly };
  useKeys({ 'Shift+ArrowLeft': () => session.step(-1), 'Shift+ArrowRight': () => session.step(1) });
  return (
    <Panel
      rest={<TurnList game={game} version={session.version.value} full={full} {...steps} />}
      footer={
        <>
          <Stepper root={game.root} {...steps} />
          <BoardTools>{props.tools}</BoardTools>
        </>
      }
    >
      {props.children}
    </Panel>
  );
}
