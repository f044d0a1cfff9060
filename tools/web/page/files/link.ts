/** A game or a position in an address, and what opening one does to the user's own copy. */
import { call, openBytes } from '../app/api';
import { notify } from '../app/notices';
import { go } from '../app/router';
import type { Session } from '../app/session';
import { continues, ID_TAG } from '../app/store';
import { merge } from '../game/changes';
import {
  type Game,
  type GameRecord,
  gameOf,
  isFinished,
  lastOf,
  lineFrom,
  numberOf,
  replayedOf,
  ruleTags,
  setTag,
  tagOf,
} from '../game/tree';
import { count, resultText } from '../game/words';
import { importGame } from './import';
import { packLink, unpackLink } from './link_text';
import { showImported } from './open';

/** Never with the query, which holds marengo-web's token. */
async function linkTo(game: GameRecord): Promise<string> {
  const { text } = await call('export', { game, format: 'pgn' });
  return `${location.origin}${location.pathname}#/link/${(await packLink(text)).join('/')}`;
}

/** The main line alone: one's analysis and comments are not for the opponent. */
export function gameLink({ game, id }: Session): Promise<string> {
  const turns = lineFrom(game.root.children[0]).map(({ actions }) => ({ actions }));
  const record = { tags: [...game.tags], result: game.result, turns };
  setTag(record, ID_TAG, id);
  return linkTo(record);
}

export const positionLink = ({ game, place }: Session): Promise<string> =>
  linkTo({ tags: [...ruleTags(game), ['FEN', place.peek().frame.kfen]], result: '*', turns: [] });

/** The parts of the first link in a text, wherever it leads. */
export const findLink = (text: string): string[] | undefined =>
  /#\/link\/(\S*)/.exec(text)?.[1]?.split('/');

const stateOf = (game: Game): string =>
  game.result === '*'
    ? `is ${isFinished(lastOf(game.root)) ? 'at' : 'within'} turn ${lastOf(game.root).frame.turn}`
    : `ends at turn ${numberOf(lastOf(game.root))} (${resultText(game.result)})`;

function difference(own: Game, linked: Game): string {
  const turns = lineFrom(linked.root);
  const other = lineFrom(own.root).find(
    ({ actions }, index) => turns[index] && turns[index].actions.join() !== actions.join(),
  );
  return other
    ? `they differ at turn ${numberOf(other)}`
    : `the link ${stateOf(linked)}, and your copy ${stateOf(own)}`;
}

/** Only a link that goes on from the user's copy changes it. */
function meet(session: Session, linked: Game): void {
  const own = session.game;
  const add = (): void => {
    const game = gameOf(replayedOf(session.game));
    // A name that is still blank here comes along.
    const settled = linked.tags.filter(([name]) => tagOf(game, name));
    merge(game, linked, settled);
    session.replace('the turns from the link', game);
  };
  const [ahead, behind] = [continues(linked, own), continues(own, linked)];
  if (ahead && behind && own.result === linked.result)
    notify('You have this link’s game already, with nothing after it');
  else if (ahead && own.result === '*') {
    const turns = lineFrom(linked.root).length - lineFrom(own.root).length;
    add();
    const added = turns ? ` by ${count(turns, 'turn')}` : '';
    notify(`The link continues your copy${added}. The game ${stateOf(linked)}`);
  } else if (behind && linked.result === '*')
    notify(
      `This link is older than your copy, which is unchanged: the link ${stateOf(linked)}, ` +
        `and your copy ${stateOf(own)}`,
    );
  else
    notify(
      `This link disagrees with your copy, which is unchanged: ${difference(own, linked)}`,
      ahead || behind ? {} : { 'Keep it as a variation': add },
    );
}

export async function openLink(parts: string[], visit = go): Promise<void> {
  const opened = await openBytes(await unpackLink(parts), 1);
  if (!('game' in opened)) return;
  const linked = gameOf(opened.game);
  const id = tagOf(linked, ID_TAG);
  notify('');
  const session = await importGame(linked, id ? meet : () => {});
  if (id && session.id !== id)
    notify(
      'This link disagrees with your copy, which is unchanged: it has other rules or another ' +
        'first position. It is shown as a game of its own',
    );
  showImported(session, linked, visit);
}
