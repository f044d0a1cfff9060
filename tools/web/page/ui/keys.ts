import { useLayoutEffect, useRef } from 'preact/hooks';

export const isTyping = ({ target }: Event): boolean =>
  target instanceof Element &&
  !!target.closest('dialog, textarea, select, input:not([type=checkbox])');

/** Shortcuts by KeyboardEvent.key, with `Shift+` before the name of an arrow. */
export function useKeys(actions: Record<string, (() => unknown) | undefined>): void {
  const latest = useRef(actions);
  latest.current = actions;
  useLayoutEffect(() => {
    const listen = (event: KeyboardEvent): void => {
      const { key, target } = event;
      if (event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey) return;
      // Space belongs to the control that has the focus.
      const taken =
        key === ' ' && target instanceof Element && target.matches('button, summary, input');
      const action =
        latest.current[event.shiftKey && key.startsWith('Arrow') ? `Shift+${key}` : key];
      if (!action || taken || isTyping(event)) return;
      event.preventDefault();
      action();
    };
    addEventListener('keydown', listen);
    return () => removeEventListener('keydown', listen);
  }, []);
}

/** A clicked button does not keep the focus, so that Space goes on meaning its shortcut. */
export function releaseFocusAfterClicks(): void {
  addEventListener('click', ({ target, detail }) => {
    if (detail && target instanceof Element) target.closest<HTMLElement>('button, summary')?.blur();
  });
}
