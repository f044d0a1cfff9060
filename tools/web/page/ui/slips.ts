/** Keeps a slip of the hand from doing a thing twice, or a second thing. */

const DOUBLE_TAP_MS = 400;
const DOUBLE_TAP_PIXELS = 12;

const closest = ({ target }: Event, selector: string): HTMLElement | null =>
  target instanceof Element ? target.closest(selector) : null;

/** A clicked button does not keep the focus, so that Space and Enter do not press it again. */
function releaseFocus(event: MouseEvent): void {
  if (event.detail && !closest(event, 'dialog')) closest(event, 'button, summary')?.blur();
}

/**
 * The second half of a double click is dropped, whatever has come under the pointer meanwhile,
 * unless it is on the same button and that is one to press again and again.
 */
function dropSecondClicks(): void {
  let first: { event: MouseEvent; control: HTMLElement | null } | null = null;
  let touch = false;
  const follows = ({ timeStamp, x, y }: MouseEvent): boolean =>
    !!first &&
    timeStamp - first.event.timeStamp < DOUBLE_TAP_MS &&
    Math.hypot(x - first.event.x, y - first.event.y) < DOUBLE_TAP_PIXELS;

  const press = (event: PointerEvent): void => {
    touch = event.pointerType === 'touch';
    if (first?.control && follows(event)) event.stopPropagation();
  };
  const click = (event: MouseEvent): void => {
    if (!event.detail) return;
    const control = closest(event, 'button, a');
    // Not every browser counts taps.
    const second = event.detail > 1 || (touch && follows(event));
    const wanted = control === first?.control && (!control || 'repeats' in control.dataset);
    if (second && first && !wanted) {
      event.preventDefault();
      event.stopPropagation();
      releaseFocus(event);
    } else first = { event, control };
  };
  addEventListener('pointerdown', press, { capture: true });
  addEventListener('click', click, { capture: true });
}

/** A held Enter would press a button, submit a form or choose a square again and again. */
function dropHeldEnter(event: KeyboardEvent): void {
  const chooses = event.key === 'Enter' || (event.key === ' ' && !closest(event, 'input'));
  if (!event.repeat || !chooses || closest(event, 'textarea')) return;
  event.preventDefault();
  event.stopPropagation();
}

export function guardAgainstSlips(): void {
  dropSecondClicks();
  addEventListener('click', releaseFocus);
  addEventListener('keydown', dropHeldEnter, { capture: true });
}
