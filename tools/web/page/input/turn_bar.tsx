/** The state of the turn in progress, and the controls that end it or take part of it back. */
import type { ComponentChildren, JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Undoer } from '../app/history';
import { closeDialog, openDialog } from '../app/notices';
import type { Session } from '../app/session';
import { targetOf } from '../board/squares';
import { receiveText } from '../files/paste';
import { count, toMoveText } from '../game/words';
import { Button, IconButton } from '../ui/controls';
import { useKeys } from '../ui/keys';
import type { Player } from './game_board';
import { UndoButtons } from './undo_buttons';

const PIPS = [1, 2, 3, 4, 5];

function TypedTurn(): JSX.Element {
  const [text, setText] = useState('');
  const busy = useRef(false);
  const submit = async (event: Event): Promise<void> => {
    event.preventDefault();
    if (busy.current) return;
    busy.current = true;
    if (await receiveText(text, true)) closeDialog();
    else busy.current = false;
  };
  return (
    <form class="row" onSubmit={submit}>
      <input
        class="grow"
        aria-label="Actions"
        placeholder="6I6J 4H4J x7H"
        autofocus
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <button type="submit" class="primary" disabled={!text.trim()}>
        Play
      </button>
    </form>
  );
}

interface TurnBarProps {
  session: Session;
  play: Player;
  /** In place of whose move it is. */
  heading?: string;
  undoer: Undoer;
  children?: ComponentChildren;
}

export function TurnBar({ session, play, heading, undoer, children }: TurnBarProps): JSX.Element {
  const { frame } = session.place.value;
  const end = play && (() => play(['pass']));
  const type = play && (() => openDialog('Type or paste a turn', <TypedTurn />));
  useKeys({ e: end, '/': type });
  const canAttack = Object.keys(session.view.value?.legal ?? {}).some(targetOf);
  const left = frame.movesLeft
    ? `${count(frame.movesLeft, 'move')} left`
    : canAttack
      ? 'attack or end'
      : 'no moves left';
  return (
    <div class="stack">
      <div class={`row turn-state ${frame.side}`} role="status">
        <h2 class="grow">{heading ?? toMoveText(frame)}</h2>
        {play && (
          <small class="pips">
            <span>
              {PIPS.map((pip) => (
                <i key={pip} class={pip <= frame.movesLeft ? 'left' : undefined} />
              ))}
            </span>
            {left}
          </small>
        )}
      </div>
      <div class="row turn-buttons">
        <Button
          primary={!canAttack && frame.movesLeft < PIPS.length}
          title="End the turn without an attack (E)"
          disabled={!end}
          onClick={() => end?.()}
        >
          End turn
        </Button>
        <UndoButtons of={undoer} />
        {children}
        <IconButton
          icon="keyboard"
          label="Type or paste a turn"
          disabled={!type}
          onClick={() => type?.()}
        />
      </div>
    </div>
  );
}
