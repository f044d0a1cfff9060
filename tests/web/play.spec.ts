/** Games against the engine, and between two people. */
import { expect, program, RACE, test } from './fixtures';

test('by click, drag and keyboard against the engine, with take-backs', async ({
  board,
  page,
  server,
}) => {
  await page.goto(server.url());
  await board.click('6I', '6L');
  await expect(board.notice).toHaveText(/moves one square/);
  await board.play('6I6J');
  await board.drag('4H', '4J');
  await expect(board.unit('4J')).toHaveCount(1);
  await page.keyboard.press('b');
  await expect(board.marks('cursor')).toHaveAttribute('data-square', /./);
  await board.steer('3H');
  await page.keyboard.press('Enter');
  await board.steer('3I');
  await page.keyboard.press('Enter');
  await expect(board.turns).toHaveText([/6I6J 4H4J 3H3I/]);

  await board.button('Undo').click();
  await expect(board.unit('3H')).toHaveCount(1);
  await board.play('pass');
  await expect(board.turns).toHaveCount(2);
  await expect(board.heading('Your turn')).toBeVisible();
  await board.button('Take back a whole turn').click();
  await expect(board.turns).toHaveCount(0);
  await expect(board.unit('6I')).toHaveCount(1);
});

test('as South under other rules, then a resignation and a rematch', async ({
  board,
  page,
  server,
}) => {
  await page.goto(server.url());
  await board.button('New game').click();
  await page.getByRole('combobox', { name: 'Rules' }).selectOption({ label: 'debord' });
  await page.getByText('House rules').click();
  await page.getByRole('checkbox', { name: /^rides-zigzag/ }).uncheck();
  await board.startGame(['South', '0']);
  await expect(board.turns).toHaveCount(1);
  await expect(page.locator('.player.north')).toContainText('level 0');

  await board.button('Resign').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Resign' }).click();
  await expect(board.heading('North wins by resignation')).toBeVisible();
  await expect
    .poll(() => server.saved())
    .toMatch(/Result "1-0".*Rules "debord".*rides-zigzag=off/s);
  await board.button('Rematch').click();
  await expect(page.locator('.player.south')).toContainText('level 0');
  await expect(board.heading('Your turn')).toBeVisible();
});

test('a warning, a hint and a win', async ({ board, page }) => {
  await board.open(RACE);
  await board.button('Play from here').click();
  await board.startGame([]);
  const threats = page.getByRole('region', { name: 'Threats' });
  await expect(threats).toContainText('South threatens');
  await threats.getByRole('button', { name: 'to win' }).hover();
  await expect(page.locator('.arrows.threat > path').first()).toBeAttached();
  await board.button('Warn of threats').click();
  await expect(threats).toHaveCount(0);

  await board.button('Hint').click();
  await expect(page.locator('.arrows.advice > path').first()).toBeAttached();
  await board.button('Play it').click();
  await expect(board.heading(/^North wins/)).toBeVisible();
});

test('a hint knows the whole game, and leaves the last turn in sight', { tag: '@server' }, async ({
  board,
  page,
}) => {
  await board.open(`[WhiteType "human"]\n[BlackType "human"]\n\n${'pass '.repeat(40)}*`);
  await board.play('6I6J');
  const request = page.waitForRequest('**/api/search?*');
  await board.button('Hint').click();
  expect((await request).postDataJSON().actions).toHaveLength(41);
  await expect(board.button('Play it')).toBeVisible();
  await expect(board.turns.last()).toBeInViewport({ ratio: 0.9 });
});

test('free deployments stay secret until both stand', async ({ board, page, server }) => {
  const units = page.locator('.stage [data-unit]');
  await page.goto(server.url());
  await board.button('New game').click();
  await board.startGame(['A person'], { Deployment: 'Free and secret' });
  await board.button('Show the board').click();
  await board.click('8P');
  await expect(board.notice).toContainText('own half');
  await board.click('8E');
  await expect(board.unit('8E')).toHaveAttribute('data-unit', 'I');
  await expect(page.getByRole('status')).toHaveText('16 units to place.');
  await expect(board.button('Done')).toBeDisabled();
  await board.button('Suggest an army').click();
  await board.button('Done').click();

  await board.button('Show the board').click();
  await expect(board.heading('Deploy South’s army')).toBeVisible();
  await expect(units).toHaveCount(0);
  await board.button('Suggest an army').click();
  await board.button('Done').click();
  await expect(board.heading('North to move')).toBeVisible();
  await expect(units).toHaveCount(34);
});

test('an engine that knows only the basic protocol plays and deploys', { tag: '@server' }, async ({
  board,
  page,
  server,
}) => {
  await server.start('--engine', `'${program('tests/fake-engine')}' --plain`);
  await page.goto(server.url());
  await board.button('New game').click();
  await expect(page.getByRole('group', { name: 'Your side' })).toBeVisible();
  await expect(page.getByRole('group', { name: 'Level' })).toHaveCount(0);
  await board.startGame([], { Deployment: 'Free and secret' });
  await board.button('Suggest an army').click();
  await board.button('Done').click();
  await expect(page.locator('.stage [data-unit]')).toHaveCount(34);
  await board.play('pass');
  await expect(board.turns).toHaveCount(2);
});
