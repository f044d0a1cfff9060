/** Any position with the engine's lines, threats, and a tree of variations. */
import { type Signal, useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { askToConfirm } from '../app/notices';
import type { Session } from '../app/session';
import { remembered } from '../app/settings';
import { otherSide, type Side } from '../board/position';
import { ShareButton } from '../files/share';
import { GLYPH, isFinished, isMainLine, lineFrom, promote, type TurnNode } from '../game/tree';
import { count, endingAt, endingText, glyphText } from '../game/words';
import { GameBoard, type Player } from '../input/game_board';
import { GamePanel } from '../input/game_panel';
import { Inspector } from '../input/inspector';
import { type Threats, useThreats } from '../input/threats';
import { TurnBar } from '../input/turn_bar';
import { PlayFromHere } from '../play/new_game';
import { Button, IconButton } from '../ui/controls';
import { Select } from '../ui/fields';
import { useKeys } from '../ui/keys';
import { type Advice, EngineLines } from './engine_lines';

const threatsOf = remembered<Side | null>('threats', null);
const JUDGEMENTS = [
  GLYPH.brilliant,
  GLYPH.good,
  GLYPH.interesting,
  GLYPH.dubious,
  GLYPH.mistake,
  GLYPH.blunder,
];

function askToRemove(session: Session, node: TurnNode): void {
  if (!node.children.length) session.remove(node);
  else
    askToConfirm(`Delete ${count(lineFrom(node).length, 'turn')}?`, {
      Delete: () => session.remove(node),
    });
}

function NoteEditor({
  session,
  node,
}: {
  session: Session;
  node: TurnNode;
  version: number;
}): JSX.Element {
  const { comment = '', glyphs = [] } = node.notes;
  const judge = (glyph: number): void =>
    session.edit(() => {
      const others = glyphs.filter((other) => !JUDGEMENTS.includes(other));
      node.notes.glyphs = glyphs.includes(glyph) ? others : [glyph, ...others];
    });
  return (
    <div class="stack notes">
      <textarea
        aria-label="Comment"
        placeholder="A comment on this turn"
        maxLength={10_000}
        value={comment}
        onKeyDown={({ key, currentTarget }) => key === 'Escape' && currentTarget.blur()}
        onInput={({ currentTarget }) =>
          session.edit(() => {
            node.notes.comment = currentTarget.value;
          })
        }
      />
      <fieldset class="choice" aria-label="Judgement" disabled={!node.parent}>
        {JUDGEMENTS.map((glyph) => (
          <Button key={glyph} pressed={glyphs.includes(glyph)} onClick={() => judge(glyph)}>
            {glyphText(glyph)}
          </Button>
        ))}
      </fieldset>
    </div>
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
  const { node, frame, actions } = session.place.value;
  const advice = useSignal<Advice | null>(null);
  const [noting, setNoting] = useState(false);
  const threats = useThreats(session, threatsOf.value);
  const play: Player = frame.ending ? undefined : (input) => session.play(input);
  const ending = frame === node.frame ? endingAt(game, node) : null;
  const showThreats = (side: Side | null): void => {
    threatsOf.value = side;
  };
  // Only a turn that is still being put together loses an action; any other stays in the tree.
  const undo = (): unknown =>
    !isFinished(node) && actions.length === node.actions.length
      ? session.undo(() => session.place.peek().node)
      : session.step(-1);
  useKeys({
    t: () => showThreats(threatsOf.value ? null : otherSide(frame.side)),
    c: () => setNoting(!noting),
  });

  const tools = (
    <>
      <IconButton
        icon="comment"
        label="Comment on this turn"
        pressed={noting}
        onClick={() => setNoting(!noting)}
      />
      <IconButton
        icon="promote"
        label="Make this the main line"
        disabled={isMainLine(node)}
        onClick={() => session.edit(() => promote(node))}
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
        <EngineLines session={session} advice={advice} />
        <TurnBar
          session={session}
          play={play}
          heading={ending ? endingText(ending) : undefined}
          undo={node.parent ? undo : undefined}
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
          <NoteEditor session={session} node={node} version={version} />
        ) : (
          <Inspector session={session} play={play} />
        )}
      </GamePanel>
    </div>
  );
}
