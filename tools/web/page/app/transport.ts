/** Sends requests. While the server is away they wait, and go on when it is back. */
import { signal } from '@preact/signals';
import { send } from '#carrier';
import { Outage } from './trouble';

const RETRY_DELAY_MS = 700;
const BROKEN_ATTEMPTS = 3;

/** What to tell the user while no request gets through; else empty. */
export const outage = signal('');

let probing: Promise<boolean> | undefined;

/** Ends when the server answers, and says whether it was away at all. */
async function probe(): Promise<boolean> {
  for (let away = false; ; away = true) {
    outage.value = await send('engine', '{}').then(
      () => '',
      (error) => (error instanceof Outage ? error.message : ''),
    );
    if (!outage.value) {
      probing = undefined;
      return away;
    }
    await new Promise((resolve) => setTimeout(resolve, RETRY_DELAY_MS));
  }
}

export async function post<Answer>(
  name: string,
  body: () => string | ArrayBuffer,
  read: (response: Response) => Promise<Answer>,
  abort?: AbortSignal,
): Promise<Answer> {
  for (let broken = 0; broken < BROKEN_ATTEMPTS; ) {
    try {
      return await read(await send(name, body(), abort));
    } catch (error) {
      if (!(error instanceof Outage)) throw error;
    }
    probing ??= probe();
    if (!(await probing)) broken++;
  }
  throw new Error(`the server is running, but the request “${name}” does not get through`);
}
