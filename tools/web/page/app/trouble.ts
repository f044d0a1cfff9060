/** How a request can fail. */

/** What the server refused, as opposed to a server that could not be reached. */
export class Refusal extends Error {}
export class Outage extends Error {}

const AWAY = `The server is not answering. Start marengo-web again on port ${location.port}, and open the new address that it prints.`;

/** A transfer reports a broken connection as a TypeError, as does any bug outside it. */
export const carried = <Value>(transfer: Promise<Value>): Promise<Value> =>
  transfer.catch((error) => {
    throw error instanceof TypeError ? new Outage(AWAY) : error;
  });
