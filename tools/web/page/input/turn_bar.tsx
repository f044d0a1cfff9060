/** The state of the turn in progress, and the controls that end it or take part of it back. */
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import { closeDialog, openDialog } from '../app/notices';
import type { Session } from '../app/session';
import { targetOf } from '../board/squares';
import { count, toMoveText } from '../game/words';
import { Button, IconButton } from '../ui/controls';
import { isTyping, useKeys } from '../ui/keys';
import type { Player } from './game_board';

const PIPS = [1, 2, 3, 4, 5];

function TypedTurn({ play }: { play: NonNullable<Player> }): JSX.Element {
  const [text, setText] = useState('');
  const submit = async (event: Event): Promise<void> => {
    event.preventDefault();
    if (await play(text)) closeDialog();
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
      <button type="submit" class="primary">
        Play
      </button>
    </form>
  );
}

/** Pasted text that can be neither a position nor a file of games is taken for a turn. */
function usePastedTurn(play: Player): void {
  useLayoutEffect(() => {
    const paste = (event: ClipboardEvent): void => {
      const text = event.clipboardData?.getData('text').trim();
      if (!play || !text || isTyping(event) || /[[{/]|startpos|\n.*\n/.test(text)) return;
      event.preventDefault();
      play(text);
    };
    document.addEventListener('paste', paste);
    return () => document.removeEventListener('paste', paste);
  }, [play]);
}

interface TurnBarProps {
  session: Session;
  play: Player;
  /** In place of whose move it is. */
  heading?: string;
  undo?: () => unknown;
  children?: ComponentChildren;
}

export function TurnBar({ session, play, heading, undo, children }: TurnBarProps): JSX.Element {
  const { frame } = session.place.value;
  const end = play && (() => play(['pass']));
  const type = play && (() => openDialog('Type or paste a turn', <TypedTurn play={play} />));
  useKeys({ e: end, u: undo, Backspace: undo, '/': type });
  usePastedTurn(play);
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
        <Button
          icon="undo"
          title="Take back an action (U)"
          disabled={!undo}
          onClick={() => undo?.()}
        >
          Undo
        </Button>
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
