import { type BoardProps, marksOn } from '../board/board';
import type { Frame } from '../board/position';
import { type Action, movesOf } from '../board/squares';

/** How the board shows the actions that led to a position, and a retreat that is owed in it. */
export function lastTurn(
  actions: Action[],
  frame: Frame,
): Required<Pick<BoardProps, 'arrows' | 'marks'>> {
  const arrivals = movesOf(actions).map(({ to }) => to);
  return {
    arrows: [{ actions, style: 'played' }],
    marks: [
      ...marksOn([...new Set([...arrivals, ...frame.moved])], 'arrived'),
      ...marksOn(Object.keys(frame.effect?.removed ?? {}), 'fallen'),
      ...marksOn([frame.retreat], 'retreat'),
    ],
  };
}
