/** Messages and dialogs, which any part of the page may raise. */
import { signal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { capital } from '../game/words';
import { Button, IconButton } from '../ui/controls';
import { connected } from './api';

const notice = signal('');
const dialog = signal<{ title: string; body: JSX.Element } | null>(null);
let timer = 0;

export function notify(text: string): void {
  notice.value = capital(text) + (/[.!?]$|^$/.test(text) ? '' : '.');
  clearTimeout(timer);
  if (text) timer = window.setTimeout(() => notify(''), 3000 + 50 * text.length);
}

export const isAbort = (error: unknown): boolean =>
  error instanceof DOMException && error.name === 'AbortError';

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

export function report(error: unknown): void {
  if (!isAbort(error)) notify(messageOf(error));
}

export function openDialog(title: string, body: JSX.Element): void {
  dialog.value = { title, body };
}

export function closeDialog(): void {
  dialog.value = null;
}

/** Asks before something that cannot be undone. Each choice is named by its button. */
export function askToConfirm(question: string, choices: Record<string, () => unknown>): void {
  const choose = (act: () => unknown) => (): void => {
    closeDialog();
    act();
  };
  openDialog(
    question,
    <div class="row turn-buttons">
      {Object.entries(choices).map(([verb, act]) => (
        <Button key={verb} primary onClick={choose(act)}>
          {verb}
        </Button>
      ))}
      <Button onClick={closeDialog}>Cancel</Button>
    </div>,
  );
}

function Modal({ title, children }: { title: string; children: ComponentChildren }): JSX.Element {
  const element = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const shown = element.current;
    shown?.showModal();
    return () => shown?.close();
  }, []);
  return (
    <dialog ref={element} aria-label={title} onCancel={closeDialog}>
      <div class="row title">
        <h2 class="grow">{title}</h2>
        <IconButton icon="close" label="Close" onClick={closeDialog} />
      </div>
      {children}
    </dialog>
  );
}

function Notice(): JSX.Element {
  const away = 'The server is not answering. Nothing is lost: start marengo-web again to go on.';
  return (
    <p class="notice" role="alert">
      {connected.value ? notice.value : away}
    </p>
  );
}

export function Overlays(): JSX.Element {
  const open = dialog.value;
  // An open dialog covers all else, so the notice goes inside it.
  return open ? (
    <Modal key={open.title} title={open.title}>
      {open.body}
      <Notice />
    </Modal>
  ) : (
    <Notice />
  );
}
