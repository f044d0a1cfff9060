/** Carries a request to marengo-web. It is `#carrier`, except on the static site. */
import { channel } from './storage';
import { carried, Outage, Refusal } from './trouble';

const RESTARTED = 'The server has been started again. Open the new address that it printed.';

export const onServer: boolean = true;

// A restarted server has a new token, which the tab that it opens passes on to the older ones.
let token = new URLSearchParams(location.search).get('token') ?? '';
channel('token', (newer) => {
  token = newer;
  history.replaceState(null, '', `?token=${token}${location.hash}`);
})(token);

export async function send(
  name: string,
  body: string | ArrayBuffer,
  signal?: AbortSignal,
): Promise<Response> {
  const address = `/api/${name}?token=${token}`;
  const response = await carried(fetch(address, { method: 'POST', body, signal }));
  if (response.status === 403) throw new Outage(RESTARTED);
  if (!response.ok) throw new Refusal(await carried(response.text()));
  return response;
}
