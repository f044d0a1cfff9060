/** Where pasted or dropped text goes: to the view, if it has a use for it, or else to be opened. */
import { useLayoutEffect, useRef } from 'preact/hooks';
import { call, MAX_MESSAGE_LENGTH } from '../app/api';
import { notify, report } from '../app/notices';
import { isTaken } from '../ui/keys';
import { findLink, openLink } from './link';
import { openBlob } from './open';

/** Text with a tag, JSON or a position is a record. Any other is a message, which may hold turns. */
export const isRecord = (text: string): boolean =>
  text.length > MAX_MESSAGE_LENGTH ||
  /\[\w+\s+["“]|^\s*\{\s*"|\bstartpos\b|[_mpfAaICKWRXickwrx()[\]{}]{20}\/|^(\S{25,}\r?\n){19}/m.test(
    text,
  );

export const openText = (text: string): Promise<void> => openBlob(new Blob([text]));

/** Returns false for text that it leaves to be opened, and throws for text that it refuses. */
export type Receiver = (text: string, typed: boolean) => Promise<boolean>;

/** Without a game in view, a later turn would pass for the first of a new one. */
export async function refuseTurns(text: string): Promise<boolean> {
  const [first] = isRecord(text) ? [] : (await call('message', { text })).turns;
  if (first && first.number > 1)
    throw new Error(`that is turn ${first.number} of a game. Open the game, and paste it there`);
  return false;
}

/** The innermost view's is the last. */
const receivers: { current: Receiver }[] = [];

export function usePaste(receive: Receiver): void {
  const latest = useRef(receive);
  latest.current = receive;
  useLayoutEffect(() => {
    receivers.push(latest);
    return () => void receivers.splice(receivers.indexOf(latest), 1);
  }, []);
}

/** A message that is being refused, but that might be a game of its own. */
export class MisfitError extends Error {}

async function deliver(text: string, typed: boolean, receive: Receiver): Promise<boolean> {
  try {
    const link = !isRecord(text.replace(/#\/link\/\S*/g, '')) && findLink(text);
    if (link) await openLink(link);
    else if (!(await receive(text, typed))) await openText(text);
    return true;
  } catch (error) {
    if (error instanceof MisfitError)
      notify(error.message, { 'Open as a game': () => openText(text) });
    else report(error);
    return false;
  }
}

let delivering = Promise.resolve(true);

/** Returns whether it was taken. Each text meets the game as the one before has left it. */
export function receiveText(text: string, typed = false): Promise<boolean> {
  const view = receivers.at(-1);
  delivering = delivering.then(() => deliver(text, typed, view?.current ?? refuseTurns));
  return delivering;
}

function receive(event: Event, data: DataTransfer | null): void {
  const [file, text] = [data?.files[0], data?.getData('text').trim()];
  if (file) openBlob(file);
  else if (text && !isTaken(event)) receiveText(text);
  else return;
  event.preventDefault();
}

export function listenForPastes(): void {
  addEventListener('paste', (event) => receive(event, event.clipboardData));
  addEventListener('drop', (event) => receive(event, event.dataTransfer));
  addEventListener('dragover', (event) => event.preventDefault());
}
