/** The buttons and keys that step through a game. */
import type { ComponentChildren, JSX } from 'preact';
import { IconButton } from '../ui/controls';
import { useKeys } from '../ui/keys';
import { lastOf, pathTo, rankOf, type TurnNode } from './tree';

interface StepperProps {
  root: TurnNode;
  current: TurnNode;
  onSelect: (node: TurnNode) => void;
  /** Variations are out of sight. */
  mainOnly?: boolean;
  children?: ComponentChildren;
}

export function Stepper({
  root,
  current,
  onSelect,
  mainOnly,
  children,
}: StepperProps): JSX.Element {
  const go = (node: TurnNode | null | undefined) => (): void => {
    if (node) onSelect(node);
  };
  const [next] = current.children;
  const last = lastOf(root);
  const branch = pathTo(current).findLast(rankOf);
  useKeys({
    Home: go(root),
    End: go(last),
    ArrowLeft: go(current.parent),
    ArrowRight: go(next),
    ArrowDown: mainOnly ? undefined : go(current.parent?.children[rankOf(current) + 1]),
    ArrowUp: go(branch?.parent?.children[0]),
  });
  const atStart = current === root;
  return (
    <div class="stepper">
      <IconButton icon="first" label="First position" disabled={atStart} onClick={go(root)} />
      <IconButton
        icon="back"
        label="Previous turn"
        repeats
        disabled={atStart}
        onClick={go(current.parent)}
      />
      {children}
      <IconButton icon="forward" label="Next turn" repeats disabled={!next} onClick={go(next)} />
      <IconButton
        icon="last"
        label="Last position"
        disabled={current === last}
        onClick={go(last)}
      />
    </div>
  );
}
