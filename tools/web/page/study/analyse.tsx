/** Any position with the engine's lines, threats, and a tree of variations. */
import { type Signal, useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { askToConfirm, notify } from '../app/notices';
import type { Session } from '../app/session';
import { remembered } from '../app/settings';
import { otherSide, type Side } from '../board/position';
import type { Action } from '../board/squares';
import { usePaste } from '../files/paste';
import { receiveInAnalysis } from '../files/post';
import { ShareButton } from '../files/share';
import { promote } from '../game/changes';
import { isLive, isMainLine, nodeAt, numberOf, placeOf, type TurnNode } from '../game/tree';
import { commentOf, count, endingAt, endingText } from '../game/words';
import { GameBoard, type Player } from '../input/game_board';
import { GamePanel } from '../input/game_panel';
import { Inspector } from '../input/inspector';
import { type Threats, useThreats } from '../input/threats';
import { TurnBar } from '../input/turn_bar';
import { PlayFromHere } from '../play/new_game';
import { IconButton } from '../ui/controls';
import { Select } from '../ui/fields';
import { useKeys } from '../ui/keys';
import { type Advice, EngineLines } from './engine_lines';
import { analyse } from './explore';
import { NoteEditor } from './note_editor';

const threatsOf = remembered<Side | null>('threats', null);

/** Asks first if more would go than one bare turn of analysis. */
function askToRemove(session: Session, node: TurnNode): void {
  const { game } = session;
  const turns = [node];
  for (const turn of turns) turns.push(...turn.children);
  const comments = turns.filter(commentOf).length;
  const main = isMainLine(node);
  const losses = [
    count(turns.length, 'turn'),
    comments && count(comments, 'comment'),
    main && game.result !== '*' && 'the result',
  ].flatMap((loss) => loss || []);
  const [place, { kfen }] = [placeOf(node), node.frame];
  const remove = (): void => {
    // The game may have been changed elsewhere while the question was open.
    const found = nodeAt(session.game.root, place);
    if (found.frame.kfen !== kfen) throw new Error('the game has changed meanwhile');
    session.remove(found);
    notify(
      `Deleted turn ${numberOf(node)}${turns.length > 1 ? ' and what followed' : ''}. Undo brings it back`,
    );
  };
  if (turns.length === 1 && losses.length === 1 && !(main && isLive(game))) remove();
  else
    askToConfirm(
      `Delete ${new Intl.ListFormat('en-GB').format(losses)}?`,
      { Delete: remove },
      `From turn ${numberOf(node)} of ${main ? 'the game itself' : 'a variation'} on.`,
    );
}

/** Apart from the panel, so that a new line from the engine draws only the board again. */
function AdvisedBoard(props: {
  session: Session;
  play: Player;
  advice: Signal<Advice | null>;
  threats: Threats;
}): JSX.Element {
  const { session, play, threats } = props;
  const { actions = [], frame } = props.advice.value ?? {};
  const arrows = threats.arrows.length ? threats.arrows : [{ actions, style: 'advice' as const }];
  return (
    <GameBoard
      session={session}
      play={play}
      arrows={arrows}
      marks={threats.marks}
      preview={frame}
    />
  );
}

export function Analyse({ session }: { session: Session }): JSX.Element {
  const version = session.version.value;
  const { game } = session;
  const { node, frame } = session.place.value;
  const advice = useSignal<Advice | null>(null);
  const [noting, setNoting] = useState(false);
  const threats = useThreats(session, threatsOf.value);
  const explore = (actions: Action[]): Promise<boolean> => analyse(session, actions);
  const play: Player = frame.ending ? undefined : explore;
  usePaste(receiveInAnalysis(session, explore));
  const ending = frame === node.frame ? endingAt(game, node) : null;
  const showThreats = (side: Side | null): void => {
    threatsOf.value = side;
  };
  useKeys({
    t: () => showThreats(threatsOf.value ? null : otherSide(frame.side)),
    c: () => setNoting(!noting),
  });

  const tools = (
    <>
      <IconButton
        icon="comment"
        label="Comment on this turn"
        keys="C"
        pressed={noting}
        onClick={() => setNoting(!noting)}
      />
      <IconButton
        icon="promote"
        label="Make this the main line"
        disabled={isMainLine(node)}
        onClick={() => session.edit('the change of the main line', () => promote(node))}
      />
      <IconButton
        icon="trash"
        label="Delete from this turn on"
        disabled={!node.parent}
        onClick={() => askToRemove(session, node)}
      />
      <PlayFromHere session={session} />
      <ShareButton session={session} />
    </>
  );
  return (
    <div class="screen">
      <AdvisedBoard session={session} play={play} advice={advice} threats={threats} />
      <GamePanel session={session} tools={tools} full>
        <EngineLines session={session} advice={advice} play={explore} />
        <TurnBar
          session={session}
          play={play}
          heading={ending ? endingText(ending) : undefined}
          undoer={session.undoer('analysis')}
        >
          <Select<Side | null>
            label="Threats"
            value={threatsOf.value}
            options={[
              [null, 'Threats off'],
              ['north', 'North’s threats'],
              ['south', 'South’s threats'],
            ]}
            onChange={showThreats}
          />
        </TurnBar>
        {threats.list ??
          (threatsOf.value && threats.searched && <small>No threat was found.</small>)}
        {noting ? (
          <NoteEditor
            session={session}
            node={node}
            version={version}
            onClose={() => setNoting(false)}
          />
        ) : (
          <Inspector session={session} play={play} />
        )}
      </GamePanel>
    </div>
  );
}
