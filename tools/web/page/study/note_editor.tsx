/** A turn's comments and its judgement. While this is open, the keyboard writes into it. */
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import type { Session } from '../app/session';
import { GLYPH, type TurnNode } from '../game/tree';
import { glyphText } from '../game/words';
import { Button } from '../ui/controls';
import { hasMouse } from '../ui/device';
import { isTaken } from '../ui/keys';

const JUDGEMENTS = [
  GLYPH.brilliant,
  GLYPH.good,
  GLYPH.interesting,
  GLYPH.dubious,
  GLYPH.mistake,
  GLYPH.blunder,
];

const COMMENTS = {
  comment: 'Comment',
  preface: 'Before the variation',
  afterword: 'After the variation',
};
type Key = keyof typeof COMMENTS;

interface NoteEditorProps {
  session: Session;
  node: TurnNode;
  version: number;
  onClose: () => void;
}

export function NoteEditor({ session, node, onClose }: NoteEditorProps): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const { glyphs = [] } = node.notes;
  // What is typed in one sitting is undone as one.
  const runs = useMemo(() => {
    const keys = (Object.keys(COMMENTS) as Key[]).filter(
      (key) => key === 'comment' || node.notes[key],
    );
    return keys.map((key) => ({ key }));
  }, [node]);
  useLayoutEffect(() => {
    const focus = (): unknown => box.current?.querySelector('textarea')?.focus();
    const returnFocus = (event: Event): unknown => hasMouse() && !isTaken(event) && focus();
    focus();
    addEventListener('click', returnFocus);
    return () => removeEventListener('click', returnFocus);
  }, []);

  const write = (run: { key: Key }, text: string): void =>
    session.edit('the comment', () => Object.assign(node.notes, { [run.key]: text }), run);
  const judge = (glyph: number): void =>
    session.edit('the judgement', () => {
      const others = glyphs.filter((other) => !JUDGEMENTS.includes(other));
      node.notes.glyphs = glyphs.includes(glyph) ? others : [glyph, ...others];
      node.notes.review &&= { ...node.notes.review, glyph: 0, coded: true };
    });
  return (
    <div class="stack notes" ref={box}>
      {runs.map((run) => (
        <textarea
          key={run.key}
          aria-label={COMMENTS[run.key]}
          title={COMMENTS[run.key]}
          placeholder={
            run.key === 'comment' ? 'A comment on this turn. Escape closes it.' : COMMENTS[run.key]
          }
          maxLength={10_000}
          value={node.notes[run.key] ?? ''}
          onKeyDown={({ key }) => key === 'Escape' && onClose()}
          onInput={({ currentTarget }) => write(run, currentTarget.value)}
        />
      ))}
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
