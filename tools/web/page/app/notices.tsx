/** Messages and dialogs, which any part of the page may raise. */
import { effect, signal } from '@preact/signals';
import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { sentence } from '../game/words';
import { Button, IconButton } from '../ui/controls';
import { gamesAreKept, storageFails } from './storage';

/** Buttons, by their names. */
export type Choices = Record<string, () => unknown>;

const notice = signal<{ text: string; choices: Choices } | null>(null);
const jobs = signal<{ text: string }[]>([]);
const dialog = signal<{ title: string; body: JSX.Element } | null>(null);
let timer = 0;

/** Trouble that is shown for as long as it lasts. */
export const alarm = signal('');

export function notify(text: string, choices: Choices = {}): void {
  notice.value = text ? { text: sentence(text), choices } : null;
  clearTimeout(timer);
  const time = (Object.keys(choices).length ? 9000 : 3000) + 50 * text.length;
  if (text) timer = window.setTimeout(() => notify(''), time);
}

effect(() => {
  if (storageFails.value && gamesAreKept.value)
    notify(
      'The browser’s storage is denied or full. Games are still saved, but a reload forgets ' +
        'settings and unfinished setups',
    );
});

/** Says what is being done, until it is. */
export async function during<Value>(text: string, work: Promise<Value>): Promise<Value> {
  const job = { text };
  jobs.value = [...jobs.value, job];
  try {
    return await work;
  } finally {
    jobs.value = jobs.value.filter((other) => other !== job);
  }
}

export const isAbort = (error: unknown): boolean =>
  error instanceof DOMException && error.name === 'AbortError';

export const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

export function report(error: unknown): void {
  // A fault of the page's own also belongs in the console, with its stack.
  if (error instanceof TypeError || error instanceof RangeError) console.error(error);
  if (!isAbort(error)) notify(messageOf(error));
}

export function openDialog(title: string, body: JSX.Element): void {
  dialog.value = { title, body };
}

export function closeDialog(): void {
  dialog.value = null;
}

// A dialog belongs to the view that the Back button has just left.
addEventListener('hashchange', closeDialog);

function ChoiceButtons({ choices, close }: { choices: Choices; close: () => void }): JSX.Element {
  const choose = (act: () => unknown) => (): void => {
    close();
    (async () => act())().catch(report);
  };
  return (
    <>
      {Object.entries(choices).map(([verb, act]) => (
        <Button key={verb} primary onClick={choose(act)}>
          {verb}
        </Button>
      ))}
    </>
  );
}

export function askToConfirm(question: string, choices: Choices, detail?: string): void {
  openDialog(
    question,
    <div class="stack">
      {detail && <p>{detail}</p>}
      <div class="row turn-buttons">
        <ChoiceButtons choices={choices} close={closeDialog} />
        <Button onClick={closeDialog}>Cancel</Button>
      </div>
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

function Notices(): JSX.Element {
  const [shown, job] = [notice.value, jobs.value[0]];
  return (
    <div class="notice" role="alert">
      {alarm.value && <p class="alarm">{alarm.value}</p>}
      {job && (
        <p key={job} class="row busy">
          {job.text}…
        </p>
      )}
      {shown && (
        <p class="row">
          <span class="grow">{shown.text}</span>
          <ChoiceButtons choices={shown.choices} close={() => notify('')} />
        </p>
      )}
    </div>
  );
}

export function Overlays(): JSX.Element {
  const open = dialog.value;
  // An open dialog covers all else, so the notices go inside it.
  return open ? (
    <Modal key={open} title={open.title}>
      {open.body}
      <Notices />
    </Modal>
  ) : (
    <Notices />
  );
}
