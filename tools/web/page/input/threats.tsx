/** What a side threatens in the position shown, as the engine finds it. */
import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { call, type Threat } from '../app/api';
import { messageOf } from '../app/notices';
import type { Session } from '../app/session';
import { settle, useResult } from '../app/tasks';
import { type Arrows, type Mark, marksOn } from '../board/board';
import type { Frame, Side } from '../board/position';
import { capital, kindName } from '../game/words';
import { Icon } from '../ui/controls';

function threatText({ kind, square }: Threat, { units }: Frame): string {
  if (!square) return 'to win';
  return `${kind === 'arsenal' ? 'arsenal' : kindName(units[square] ?? '')} ${square}`;
}

export interface Threats {
  marks: Mark[];
  arrows: Arrows[];
  /** Null if there is nothing to warn of. */
  list: JSX.Element | null;
  searched: boolean;
}

export function useThreats(session: Session, side: Side | null): Threats {
  const { frame } = session.place.value;
  const [shown, setShown] = useState<Threat | null>(null);
  const found = useResult(
    async (abort) => {
      if (!side || frame.ending) return [];
      await settle(abort);
      return call('threats', { ...session.position(), side }).catch(messageOf);
    },
    [frame, side],
  );
  // Within a turn the last list stays until the next comes, so that the panel does not jump.
  const last = useRef<{ frame: Frame; found?: Threat[] | string }>({ frame });
  if (found || last.current.frame.turn !== frame.turn) last.current = { frame, found };
  const listed = last.current.found ?? [];
  if (typeof listed === 'string')
    return {
      marks: [],
      arrows: [],
      searched: true,
      list: <small>No threats can be shown: {listed}.</small>,
    };
  const threats = listed.toSorted((a, b) => Number(b.kind === 'win') - Number(a.kind === 'win'));
  const list = (
    <section class={found ? 'threats' : 'threats stale'} aria-label="Threats" aria-live="polite">
      <Icon name="warning" /> {capital(side ?? '')} threatens
      {threats.map((threat) => (
        <button
          key={threat}
          type="button"
          class={threat.kind}
          onPointerEnter={() => setShown(threat)}
          onPointerLeave={({ pointerType }) => pointerType === 'mouse' && setShown(null)}
          onFocus={() => setShown(threat)}
        >
          {threatText(threat, last.current.frame)}
        </button>
      ))}
    </section>
  );
  const current = found ? threats : [];
  return {
    marks: marksOn([...new Set(current.map(({ square }) => square))], 'danger'),
    arrows: shown && current.includes(shown) ? [{ actions: shown.actions, style: 'threat' }] : [],
    list: side && threats.length ? list : null,
    searched: !!found,
  };
}
