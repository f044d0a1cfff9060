/** Trouble is survived, and told truly. */
import { rmSync, writeFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { Board, expect, forgiveOutage, test } from './fixtures';

function denyStorage() {
  const deny = () => new DOMException('Access is denied', 'SecurityError');
  const denied = () => {
    throw deny();
  };
  for (const name of ['localStorage', 'sessionStorage'])
    Object.defineProperty(window, name, { get: denied });
  navigator.locks.request = () => Promise.reject(deny());
}

function fillStorage() {
  for (const storage of [localStorage, sessionStorage])
    for (let size = 2 ** 22, count = 0; size >= 1; )
      try {
        storage.setItem(String.fromCharCode(++count), 'x'.repeat(size - 1));
      } catch {
        size /= 2;
      }
}

for (const [state, script] of Object.entries({ denied: denyStorage, full: fillStorage }))
  test(`the page works with its storage ${state}, and says what is at risk`, {
    tag: '@server',
  }, async ({ board, page, server, errors }) => {
    await page.addInitScript(script);
    await page.goto(server.url());
    await expect(board.notice).toContainText('storage is denied or full');
    await board.play('6I6J', 'pass');
    await server.expectSaved(/2\. \w/);
    await page.reload();
    await expect(board.turns).toHaveCount(2);

    await server.stop('SIGKILL');
    await board.press('e');
    await expect(board.notice).toContainText('Keep this tab open');
    await server.start();
    await expect(board.notice).toContainText('Open the new address');
    await (await page.context().newPage()).goto(server.url('games'));
    await server.expectSaved(/3\. pass 4\. \w/);
    forgiveOutage(errors);
  });

test('moves made while the server is away outlast the tab', { tag: '@server' }, async ({
  board,
  page,
  context,
  server,
  errors,
}) => {
  await page.goto(server.url());
  await expect(board.heading('Your turn')).toBeVisible();
  await server.stop('SIGKILL');
  await board.click('6I', '6J', '4H', '4J');
  await expect(board.notice).toContainText(
    /not answering.*open the new address.*keeps your changes/,
  );
  await expect(page.locator('.arrows.waiting > path')).toHaveCount(2);
  await page.close();

  await server.start();
  const second = new Board(await context.newPage(), server);
  await second.page.goto(server.url());
  await expect(second.turns).toHaveText([/6I6J 4H4J/]);
  await server.expectSaved('1. 6I6J,4H4J *');
  forgiveOutage(errors);
});

test('a save that fails is told for as long as it does', { tag: '@server' }, async ({
  board,
  server,
}) => {
  await board.open('1. 6I6J,pass *');
  rmSync(server.games, { recursive: true });
  writeFileSync(server.games, 'in the way');
  await board.play('15K15J');
  await expect(board.notice).toContainText('cannot be saved');
  rmSync(server.games);
  await expect(board.notice).toBeEmpty();
  await server.expectSaved('2. 15K15J *');
});

test('a request that never gets through, and a bug, are reported', { tag: '@server' }, async ({
  board,
  page,
  server,
  errors,
}) => {
  await page.goto(server.url());
  await page.route('**/api/export?*', (route) => route.abort());
  await board.button('Copy and save').click();
  await expect(board.notice).toContainText('does not get through');
  await board.press('Escape');
  forgiveOutage(errors);

  let requests = 0;
  await page.route('**/api/position?*', (route) => {
    requests += Number(route.request().postData()?.includes('pass'));
    return route.fulfill({ body: 'null' });
  });
  await board.press('e');
  await expect(board.notice).toContainText('null');
  expect([requests, errors.splice(0)]).toEqual([1, [expect.stringContaining('TypeError')]]);
});

/** Holds a request back until the page has said what it is doing. */
const holdUntil = (page: Page, name: string, text: string) =>
  page.route(`**/api/${name}?*`, async (route) => {
    await expect(page.getByText(text)).toBeVisible();
    await route.continue();
  });

test('slow work is announced', { tag: '@server' }, async ({ board, page, server }) => {
  await holdUntil(page, 'open/0', 'Opening long.pgn…');
  await holdUntil(page, 'deploy', 'The engine is deploying…');
  await page.goto(server.url('games'));
  await board.button('Open').click();
  await page
    .getByLabel('File')
    .setInputFiles({ name: 'long.pgn', mimeType: '', buffer: Buffer.from('1. pass *') });
  await expect(board.turns).toHaveCount(1);
  await board.go('Play');
  await board.button('New game').click();
  await board.startGame([], { Deployment: 'Free and secret' });
  await board.button('Suggest an army').click();
  await board.button('Done').click();
  await expect(board.heading('Your turn')).toBeVisible();
  await expect(board.notice).toBeEmpty();
});
