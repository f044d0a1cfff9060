import type { JSX } from 'preact';
import type { Undoer } from '../app/history';
import { IconButton } from '../ui/controls';
import { useKeys } from '../ui/keys';

export function UndoButtons({ of }: { of: Undoer }): JSX.Element {
  const undo = (): unknown => of.travel('undo');
  const redo = (): unknown => of.travel('redo');
  useKeys({ u: undo, Backspace: undo, 'Ctrl+z': undo });
  useKeys({ r: redo, 'Ctrl+Shift+z': redo, 'Ctrl+y': redo });
  return (
    <span class="undo">
      <IconButton icon="undo" label="Undo" keys="U" repeats disabled={!of.canUndo} onClick={undo} />
      <IconButton icon="redo" label="Redo" keys="R" repeats disabled={!of.canRedo} onClick={redo} />
    </span>
  );
}
