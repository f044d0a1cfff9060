/** A game in a link, and all games in one file. */
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { deflateSync } from 'node:zlib';
import { Board, expect, kfen, longGame, PEOPLE, ROOT, Server, test } from './fixtures';

async function copyLink(board: Board, button = 'Copy link') {
  await board.button('Copy and save').click();
  await board.button(button).click();
  await expect(board.notice).toContainText('Copied the link');
  await board.button('Close').click();
  return board.clipboard();
}

const fragment = (pgn: string | Buffer) => `link/1/${deflateSync(pgn).toString('base64url')}`;
const visit = (board: Board, link: string) =>
  board.page.goto(board.server.url(link.split('#/').at(-1)));

test('two friends play by sending a link back and forth', async ({ board, browser, server }) => {
  const theirs = new Server();
  await theirs.start();
  const friend = new Board(await browser.newPage(), theirs);
  try {
    await board.begin();
    await board.play('6I6J', 'pass');
    const first = await copyLink(board);
    expect(first).not.toContain('token');
    await visit(friend, first);
    await friend.play('15K15J', 'pass');
    await friend.button('Copy and save').click();
    await friend.page.getByRole('textbox', { name: 'South' }).fill('<b id="bold">Zoé</b>');
    await friend.press('Escape');
    const second = await copyLink(friend);

    await visit(board, second);
    await expect(board.notice).toContainText('continues your copy by 1 turn');
    await expect(board.page.locator('.player.south')).toContainText('<b id="bold">Zoé</b>');
    await expect(board.page.locator('#bold')).toHaveCount(0);
    await visit(board, first);
    await expect(board.notice).toContainText(/older than your copy.*turn 2.*turn 3/);
    await board.paste(`Your move (${second}).`);
    await expect(board.notice).toContainText('game already');

    await friend.press('Shift+U');
    await friend.play('16K16J', 'pass');
    await visit(board, await copyLink(friend));
    await expect(board.notice).toContainText(/disagrees with your copy.*differ at turn 2/);
    await server.expectSaved('1. 6I6J,pass 2. 15K15J,pass *');
    await board.button('Keep it as a variation').click();
    await server.expectSaved('2. 15K15J,pass (2. 16K16J,pass)');

    await board.resign('North resigns');
    await friend.press('Shift+U');
    await visit(friend, await copyLink(board));
    await expect(friend.heading(/wins by resignation/)).toBeVisible();
    await expect(friend.page.locator('.variation')).toHaveCount(0);
    expect(server.files()).toHaveLength(1);
  } finally {
    await friend.page.close();
    await theirs.remove();
  }
});

test('a link does not go on past a result, or change the first position', async ({ board }) => {
  const game = (rest: string) => fragment(`[GameId "0123456789abcdef"]\n${PEOPLE}${rest}`);
  await visit(board, game('\n1. 6I6J,pass 1-0'));
  await expect(board.turns).toHaveCount(1);
  await visit(board, game('\n1. 6I6J,pass 2. pass *'));
  await expect(board.notice).toContainText(/disagrees.*link is at turn 3.*copy ends at turn 1/);
  await expect(board.turns).toHaveCount(1);
  await visit(board, game('[Rules "debord"]\n\n1. pass *'));
  await expect(board.notice).toContainText('other rules or another first position');
});

test('a position’s link keeps its rules', async ({ board }) => {
  await board.open(
    `[HouseRules "networks=off"]\n[FEN "${kfen('I8H i23O', '')}"]\n\n1. 8H8I,pass *`,
  );
  await visit(board, await copyLink(board, 'Link to the position'));
  await expect(board.turns).toHaveCount(0);
  await board.play('23O23N');
});

test('300 turns of five moves fit in 8,000 characters', async ({ board, server }) => {
  await board.open((await longGame(server, 300)).pgn);
  const link = await copyLink(board);
  expect(link.length).toBeLessThan(8000);
  await board.go('Games');
  await board.paste(link);
  await expect(board.turns).toHaveCount(300);
});

test('a link of version 1 opens, and a bad one says what is wrong', async ({ board, page }) => {
  const stored = readFileSync(`${ROOT}/tests/web/link_version_1.txt`, 'utf8').trim();
  const faults: [string, string][] = [
    [stored.slice(0, -2), 'cut short'],
    [stored.replace('/1/', '/2/'), 'later version'],
    [stored.slice(0, 60), 'cut short'],
    [fragment(randomBytes(80_000)), '100,000 characters'],
    ['link', 'cut short'],
    [fragment(' '.repeat(2 ** 24)), '1 MiB'],
    [fragment('1. 6I6L,pass *'), 'one square'],
  ];
  for (const [link, reason] of faults) {
    await visit(board, link);
    await expect(page.locator('.message')).toContainText(reason);
  }
  await visit(board, stored);
  await expect(board.turns).toHaveText([/6I6J/, /15K15J/]);
});

test('all games are exported, and imported once', async ({ board, page, server }) => {
  await board.open('[White "Ada"]\n\n1. 6I6J,pass {Bold} (1. pass) *');
  await board.open('[White "Bea"]\n[Rules "debord"]\n\n1. pass 0-1');
  await board.go('Games');
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    board.button('Export all').click(),
  ]);
  const pgn = readFileSync(await download.path(), 'utf8');
  await board.button(/^Delete Ada/).click();
  await board.button('Delete').click();
  await expect(board.cards).toHaveCount(1);
  await page.reload();
  await board.importAll(`${pgn}\n[White "Cy"]\n\n1. 6I6L *\n`);
  await expect(board.notice).toHaveText(
    'Imported 1 new game; you had 1 already. Left out as unreadable: 1 game.',
  );
  await expect(board.cards).toHaveCount(2);
  await server.expectSaved(/Ada.*1\. 6I6J,pass \{Bold\} \(1\. pass\)/);
});
