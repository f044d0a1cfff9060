/** Carries requests to marengo-web. While it is away they wait, and go on when it is back. */
import { signal } from '@preact/signals';
import { channel } from './storage';

const RETRY_DELAY_MS = 700;
const BROKEN_ATTEMPTS = 3;

const OUTAGES = {
  away: `The server is not answering. Start marengo-web again on port ${location.port}, and open the new address that it prints.`,
  restarted: 'The server has been started again. Open the new address that it printed.',
};

/** What to tell the user while no request gets through; else empty. */
export const outage = signal('');

// A restarted server has a new token, which the tab that it opens passes on to the older ones.
let token = new URLSearchParams(location.search).get('token') ?? '';
channel('token', (newer) => {
  token = newer;
  history.replaceState(null, '', `?token=${token}${location.hash}`);
})(token);

/** What the server refused, as opposed to a server that could not be reached. */
export class Refusal extends Error {}
class Outage extends Error {}

/** A transfer reports a broken connection as a TypeError, as does any bug outside it. */
export const carried = <Value>(transfer: Promise<Value>): Promise<Value> =>
  transfer.catch((error) => {
    throw error instanceof TypeError ? new Outage(OUTAGES.away) : error;
  });

async function send(name: string, body: BodyInit, signal?: AbortSignal): Promise<Response> {
  const address = `/api/${name}?token=${token}`;
  const response = await carried(fetch(address, { method: 'POST', body, signal }));
  if (response.status === 403) throw new Outage(OUTAGES.restarted);
  if (!response.ok) throw new Refusal(await carried(response.text()));
  return response;
}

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
  body: () => BodyInit,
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
