/** A game has one identity, and a name. */
import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { Board, expect, PEOPLE, RACE, test } from './fixtures';

const GAME = '[White "Ada"]\n\n1. 6I6J,pass 2. pass *';

test('a file, its changed copy and a position add no second card', async ({ board, server }) => {
  await board.open(GAME);
  await board.play('4H4J');
  await board.paste(GAME);
  await expect(board.notice).toContainText('This is your copy');
  await expect(board.turns).toHaveCount(3);

  await board.press('s');
  await board.button('Game').click();
  await expect(board.notice).toHaveText('Copied the game.');
  const sent = await board.clipboard();
  await board.press('Escape');
  await board.paste(sent.replace('4H4J', '4H4J,pass 4. 15K15J,pass'));
  await expect(board.turns).toHaveCount(4);
  await board.paste(sent.replace('4H4J', '3H3I'));
  await board.button('Merge the file').click();
  await server.expectSaved('3. 4H4J,pass (3. 3H3I) 4. 15K15J,pass *');

  await board.paste(RACE);
  await expect(board.unit('22R')).toHaveCount(1);
  await board.go('Games');
  await expect(board.cards).toHaveCount(1);
  for (const move of ['22R22Q', '22R21R']) {
    await board.paste(RACE);
    await board.play(move);
  }
  await board.go('Games');
  await expect(board.cards).toHaveCount(2);
});

test('a game in progress is reviewed and named as itself', async ({ board, page, server }) => {
  await board.open(`${PEOPLE}[FEN "${RACE}"]\n\n1. pass *`);
  await board.go('Review');
  await server.expectSaved('Annotator');
  await board.go('Analyse');
  await board.press('s');
  await page.getByRole('textbox', { name: 'Event' }).fill('Jena');
  await board.press('Escape');
  await board.go('Play');
  await expect(board.heading('South to move')).toBeVisible();
  await expect(page.locator('.caption')).toHaveText('Jena');
  await board.go('Games');
  await expect(board.cards).toHaveText([/Jena/]);
});

test('games are searched, renamed and deleted by name', async ({ board, page, server }) => {
  let pgn = '';
  for (let number = 10; number < 23; number++)
    pgn += `[Event "Battle ${number}"]\n[White "${number % 2 ? 'Zoé' : 'Ada'}"]\n\n1. pass *\n\n`;
  await page.goto(server.url('games'));
  await board.importAll(pgn);
  await expect(board.notice).toContainText('Imported 13 new games');
  const search = page.getByRole('searchbox');
  await search.fill('ZOE battle');
  await expect(board.cards).toHaveCount(6);
  await board.button(/^Rename Battle 11/).click();
  await page.keyboard.type('Ulm');
  await board.press('Enter');
  await expect(board.cards).toHaveCount(5);
  await search.fill('');
  await expect(board.cards.first()).toContainText(/Ulm.*Zoé/);

  await board.button('Older').click();
  await expect(board.cards).toHaveCount(1);
  await board.button(/^Delete /).click();
  await expect(board.heading(/^Delete “Battle \d+: \S+ – South”\?$/)).toBeVisible();
  await board.button('Delete').click();
  await expect(board.cards).toHaveCount(12);
  expect(server.files()).toHaveLength(12);
  await board.button('Undo').click();
  await expect(board.button('Older')).toBeVisible();
});

test('a game deleted in one tab does not come back from another', async ({
  board,
  context,
  server,
}) => {
  await board.open(GAME);
  const other = new Board(await context.newPage(), server);
  await other.page.goto(server.url('games'));
  await other.button(/^Delete Ada/).click();
  await other.button('Delete').click();
  await expect(board.heading('“Ada – South” has been deleted')).toBeVisible();
  await board.press('e');
  await board.button('Restore it').click();
  await expect(other.cards).toHaveText([/2 turns/]);

  await other.button(/^Delete Ada/).click();
  await other.button('Delete').click();
  await expect(board.heading(/has been deleted/)).toBeVisible();
  await board.paste(GAME);
  await expect(board.turns).toHaveCount(2);
});

test('nor from a move made before the news arrives', { tag: '@server' }, async ({
  board,
  page,
  server,
}) => {
  await board.open(GAME);
  await page.route('**/api/revision?*', async (route) => {
    if (await board.unit('4J').count()) for (const file of server.files()) rmSync(file);
    await route.continue();
  });
  await board.click('4H', '4J');
  await expect(board.heading(/has been deleted/)).toBeVisible();
  expect(server.files()).toEqual([]);
});

test('a second browser follows the game', { tag: '@server' }, async ({
  board,
  page,
  browser,
  server,
}) => {
  await board.begin();
  const second = new Board(await browser.newPage(), server);
  await second.page.goto(page.url());
  await board.play('6I6J', 'pass');
  await expect(second.heading('South to move')).toBeVisible();
  await second.play('15K15J', 'pass');
  await expect(board.turns).toHaveCount(2);
  await server.expectSaved('1. 6I6J,pass 2. 15K15J,pass *');
  await second.page.close();
});

test('changes made in two places at once are both kept, and that is told', {
  tag: '@server',
}, async ({ board, page, server }) => {
  await board.open('1. 6I6J,pass *');
  const [file = ''] = server.files();
  const changed = readFileSync(file, 'utf8')
    .replace('6I6J,pass', '6I6J,pass 2. 16K16J,pass')
    .replace('[White "?"]', '[White "Ada"]');
  await page.route(
    '**/api/save?*',
    (route) => {
      writeFileSync(file, changed);
      return route.continue();
    },
    { times: 1 },
  );
  await board.play('15K15J');
  await server.expectSaved(/Ada.*2\. 16K16J,pass \(2\. 15K15J\)/);
  await expect(board.notice).toContainText(/gone on elsewhere.*kept as a variation/);
  await expect(board.turns).toHaveCount(3);
});
