import { useLayoutEffect, useRef } from 'preact/hooks';

const isInField = ({ target }: Event): boolean =>
  target instanceof Element && target.matches('textarea, select, input:not([type=checkbox])');

/** Whether the input is a field's or a dialog's, and so not the view's. */
export const isTaken = (event: Event): boolean =>
  isInField(event) || !!document.querySelector('dialog[open]');

/** Such as `u`, `Shift+u`, `Ctrl+z`, `?` or `Shift+ArrowLeft`. Caps Lock makes no difference. */
function nameOf({ key = '', shiftKey, ctrlKey, metaKey, altKey }: KeyboardEvent): string {
  const letter = /^[a-z]$/i.test(key);
  return [
    (ctrlKey || metaKey) && 'Ctrl',
    altKey && 'Alt',
    shiftKey && (letter || key.startsWith('Arrow')) && 'Shift',
    letter ? key.toLowerCase() : key,
  ]
    .filter(Boolean)
    .join('+');
}

/** Shortcuts by their names. Only an arrow repeats while it is held. */
export function useKeys(actions: Record<string, (() => unknown) | undefined>): void {
  const latest = useRef(actions);
  latest.current = actions;
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent): void => {
      const { key, target } = event;
      const action = latest.current[nameOf(event)];
      // Space belongs to the control that has the focus.
      const pressing =
        key === ' ' && target instanceof Element && target.matches('button, summary, input');
      if (!action || event.defaultPrevented || pressing || isTaken(event)) return;
      event.preventDefault();
      if (!event.repeat || key.startsWith('Arrow')) action();
    };
    addEventListener('keydown', listen);
    return () => removeEventListener('keydown', listen);
  }, []);
}
