import type { ComponentChildren, JSX } from 'preact';
import { flipped, linesShown, toggle } from '../app/settings';
import { SIDES, type Side } from '../board/position';
import { capital } from '../game/words';
import { IconButton } from '../ui/controls';
import { useKeys } from '../ui/keys';

function toggleLines(side: Side): void {
  const shown = linesShown.value;
  linesShown.value = shown.includes(side)
    ? shown.filter((other) => other !== side)
    : [...shown, side];
}

/** The last row of a panel: how the board is shown, and then the view's own buttons. */
export function BoardTools({ children }: { children?: ComponentChildren }): JSX.Element {
  useKeys({
    f: () => toggle(flipped),
    1: () => toggleLines('north'),
    2: () => toggleLines('south'),
  });
  return (
    <div class="row tools">
      {SIDES.map((side) => (
        <span key={side} class={side}>
          <IconButton
            icon="lines"
            label={`${capital(side)}’s lines`}
            pressed={linesShown.value.includes(side)}
            onClick={() => toggleLines(side)}
          />
        </span>
      ))}
      <IconButton icon="flip" label="Turn the board" onClick={() => toggle(flipped)} />
      <span class="grow" />
      {children}
    </div>
  );
}
