import type { ComponentChildren, JSX } from 'preact';

interface PanelProps {
  children: ComponentChildren;
  /** It takes the room that is left: below the children, or beside them on a tablet. */
  rest: ComponentChildren;
  /** It stays in sight when the others scroll. */
  footer: ComponentChildren;
}

/** What stands beside the board, or below it. */
export function Panel({ children, rest, footer }: PanelProps): JSX.Element {
  return (
    <aside class="panel">
      <div class="body">
        <div class="sections">{children}</div>
        <div class="rest">{rest}</div>
      </div>
      <footer>{footer}</footer>
    </aside>
  );
}
