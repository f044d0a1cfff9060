/** The engine's best lines for the position shown. */
import { type Signal, signal, useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useMemo, useRef, useState } from 'preact/hooks';
import { type EngineLine, engineInfo, search } from '../app/api';
import { isAbort, messageOf } from '../app/notices';
import { frameOf, viewOf } from '../app/positions';
import type { Session } from '../app/session';
import { remembered, toggle } from '../app/settings';
import { settle, useTask, visible } from '../app/tasks';
import { type Frame, otherSide } from '../board/position';
import type { Action } from '../board/squares';
import { Actions } from '../game/turn_list';
import { advantage, capital, forNorth, scoreText } from '../game/words';
import { IconButton } from '../ui/controls';
import { Choice } from '../ui/fields';
import { useKeys } from '../ui/keys';

/** A position that is left alone is not searched for ever. */
const LONGEST_SEARCH = 120_000;

/** Pixels that a hand may drift after a click without pointing at anything new. */
const DRIFT = 12;

const engineOn = remembered('engine', true);
const lineCount = remembered('line count', 3);

/** A turn to draw, and the position that it starts from if that is not the one shown. */
export interface Advice {
  actions: Action[];
  frame?: Frame;
}

/** So many turns of a line, as it stood when the pointer came to it. */
interface Pointed {
  rank: number;
  line: EngineLine;
  length: number;
}

/** North's wins, the draws and South's wins, in percent. Without `wdl`, a guess from the score. */
function chancesOf({ wdl, score }: EngineLine, { side }: Frame): [number, number, number] {
  const share = 500 + 500 * (score ? advantage(score) : 0);
  const [win, , loss] = (wdl ?? [share, 0, 1000 - share]).map((part) => Math.round(part / 10));
  const [north = 0, south = 0] = side === 'north' ? [win, loss] : [loss, win];
  return [north, Math.max(100 - north - south, 0), south];
}

function Chances({ line, frame }: { line?: EngineLine; frame: Frame }): JSX.Element {
  const [north, draw, south] = line ? chancesOf(line, frame) : [0, 100, 0];
  const text = (percent: number): string => (line && percent >= 12 ? `${percent}%` : '');
  return (
    <div
      class="chances"
      role="img"
      aria-label={`Winning chances: North ${north}%, South ${south}%`}
    >
      <span class="north" style={`flex:${north}`}>
        {text(north)}
      </span>
      <span style={`flex:${draw}`}>{text(draw)}</span>
      <span class="south" style={`flex:${south}`}>
        {text(south)}
      </span>
    </div>
  );
}

export function EngineLines({
  session,
  advice,
  play,
}: {
  session: Session;
  advice: Signal<Advice | null>;
  play: (actions: Action[]) => unknown;
}): JSX.Element {
  const { frame } = session.place.value;
  const found = useSignal<{ frame: Frame; lines: EngineLine[] } | null>(null);
  const failure = useSignal('');
  const pointed = useMemo(() => signal<Pointed | null>(null), [frame, engineOn.value]);
  const clicked = useRef<MouseEvent | null>(null);
  const [opened, setOpened] = useState(-1);
  const lines =
    engineOn.value && found.value?.frame === frame
      ? found.value.lines.slice(0, lineCount.value)
      : [];
  const [best] = lines;

  useTask(
    async (abort) => {
      failure.value = '';
      if (!engineOn.value || !visible.value || frame.ending) return;
      await settle(abort);
      const request = { ...session.position(), lines: lineCount.value, movetime: LONGEST_SEARCH };
      await search(request, abort, (latest) => {
        found.value = { frame, lines: latest };
      }).catch((error) => {
        if (!isAbort(error)) failure.value = messageOf(error);
      });
    },
    [frame, engineOn.value, lineCount.value, visible.value],
  );

  const turns =
    pointed.value?.line.turns.slice(0, pointed.value.length) ?? best?.turns.slice(0, 1) ?? [];
  useTask(
    async (abort) => {
      const [actions, before] = [turns.at(-1), turns.slice(0, -1).flat()];
      const start = before.length ? frameOf(await viewOf(session.position(before))) : undefined;
      if (!abort.aborted) advice.value = actions ? { actions, frame: start } : null;
    },
    [JSON.stringify(turns), frame],
  );

  const point = (shown: Pointed | null) => (): void => {
    pointed.value = shown;
  };
  // A mouse that rests where it clicked does not point at the line that comes up under it.
  const hover =
    (shown: Pointed) =>
    (event: PointerEvent): void => {
      const { x, y } = clicked.current ?? { x: -DRIFT, y: -DRIFT };
      const same = pointed.value?.rank === shown.rank && pointed.value.length === shown.length;
      if (same || Math.hypot(event.x - x, event.y - y) < DRIFT) return;
      clicked.current = null;
      pointed.value = shown;
    };
  const choose =
    (turns: Action[][]) =>
    (event?: MouseEvent): void => {
      clicked.current = event ?? clicked.current;
      pointed.value = null;
      play(turns.flat());
    };
  useKeys({ l: () => toggle(engineOn), ' ': best && choose(best.turns.slice(0, 1)) });

  const northText = ({ score }: EngineLine): string =>
    score ? scoreText(forNorth(score, frame.side)) : '';
  const rows =
    engineOn.value && !frame.ending
      ? Array.from({ length: engineInfo.lines ? lineCount.value : 1 }, (_, rank) => rank)
      : [];
  return (
    <section class="engine stack" aria-label="Engine">
      <div class="row">
        <input
          type="checkbox"
          role="switch"
          aria-label="Engine"
          title="Engine (L)"
          aria-checked={engineOn.value}
          checked={engineOn.value}
          onChange={() => toggle(engineOn)}
        />
        <strong class="evaluation">{best ? northText(best) : ''}</strong>
        <small class="grow">
          {best ? `depth ${best.depth}` : engineOn.value ? '' : 'The engine is off.'}
        </small>
        {engineInfo.lines && (
          <Choice
            label="Lines"
            value={lineCount.value}
            options={[1, 2, 3, 5].map((count) => [count, `${count}`])}
            onChange={(count) => {
              lineCount.value = count;
            }}
          />
        )}
      </div>
      {failure.value && (
        <p class="problem" role="alert">
          {capital(failure.value)}.
        </p>
      )}
      {rows.length > 0 && <Chances line={pointed.value?.line ?? best} frame={frame} />}
      <div>
        {rows.map((rank) => {
          // A line must not change under the pointer that is about to click it.
          const line = rank === pointed.value?.rank ? pointed.value.line : lines[rank];
          return (
            <div key={rank} class={rank === opened ? 'line open' : 'line'}>
              <b>{line && northText(line)}</b>
              <div class="grow">
                {line?.turns.slice(0, rank === opened ? undefined : 1).map((turn, index) => {
                  const upTo = { rank, line, length: index + 1 };
                  return (
                    <button
                      key={upTo.length}
                      class={index % 2 ? otherSide(frame.side) : frame.side}
                      type="button"
                      onPointerMove={hover(upTo)}
                      onPointerLeave={point(null)}
                      onFocus={point(upTo)}
                      onBlur={point(null)}
                      onClick={choose(line.turns.slice(0, upTo.length))}
                    >
                      <span class="token" />
                      <Actions actions={turn} />
                    </button>
                  );
                })}
              </div>
              <IconButton
                icon="down"
                label={`All turns of line ${rank + 1}`}
                pressed={rank === opened}
                onClick={() => setOpened(rank === opened ? -1 : rank)}
              />
            </div>
          );
        })}
      </div>
    </section>
  );
}
