/** What the board shows, and how it fits a screen. */
import { readFileSync } from 'node:fs';
import { LESSONS } from '../../tools/web/page/learn/lessons';
import { EXAMPLE, expect, kfen, RACE, test } from './fixtures';

test('sides, kinds, lines and offline units are told apart without colour', async ({
  board,
  page,
}) => {
  await board.open(kfen('I8H C8I K8G W8F R8E X8J I2F i23O'));
  await expect(board.unit('8H').locator('rect.counter')).toHaveCount(1);
  await expect(board.unit('23O').locator('circle.counter')).toHaveCount(1);
  const signs = await page
    .locator('.stage .unit.north .sign')
    .evaluateAll((all) => all.map((sign) => sign.innerHTML));
  expect(new Set(signs).size).toBe(6);
  await expect(page.locator('.stage .offline')).toHaveCount(1);
  await expect(board.unit('2F').locator('.offline')).toHaveCount(1);
  await expect(page.locator('.stage .lines')).toHaveCount(2);
  await board.button('North’s lines').click();
  await expect(page.locator('.stage .lines')).toHaveClass('lines south');
});

test('a move shows what it would cut off and reconnect before it is made', async ({ board }) => {
  await board.open(kfen('I8J I7J I8K I5K i23O'));
  await board.click('7J');
  await board.point('6J');
  await expect(board.details).toContainText('Cuts off 1 own unit: 6J.');
  await expect(board.marks('cut')).toHaveAttribute('data-square', '6J');

  await board.open(kfen('I8J I8K I6L i23O'));
  await board.click('8J');
  await board.point('7K');
  await expect(board.details).toContainText('Reconnects 1 own unit: 6L.');
  await expect(board.marks('joined')).toHaveAttribute('data-square', '6L');
  await expect(board.unit('8J')).toHaveCount(1);
});

test('a combat sum, the last turn, the moves left and an owed retreat', async ({ board, page }) => {
  await board.open(kfen('C15H i14K r3S'));
  await board.play('15H15J');
  await expect(page.getByText('4 moves left')).toBeVisible();
  await board.point('14K');
  await expect(board.details).toContainText(/Attackers 7.*Defenders 6/s);
  await expect(
    board.details.getByRole('img', { name: '7 from North’s cavalry on 15J' }),
  ).toBeVisible();
  await expect(page.locator('.share')).toHaveText(['7', '6']);

  await board.play('x14K');
  await expect(board.heading('South must retreat from 14K')).toBeVisible();
  await expect(board.marks('retreat')).toHaveAttribute('data-square', '14K');
  await board.point('1A');
  await expect(page.locator('.arrows.played > path')).toHaveCount(1);
  await expect(page.locator('.arrows.played .sights')).toHaveCount(1);
});

test('every view fits a laptop, a tablet and a phone, and names its controls', async ({
  board,
  page,
  server,
}) => {
  await page.goto(server.url('games'));
  await expect(board.heading('Games')).toBeVisible();
  await board.paste(readFileSync(EXAMPLE, 'utf8'));
  await expect(board.turns.first()).toBeVisible();
  for (const view of ['Analyse', 'Play', 'Edit', 'Learn']) {
    await board.go(view);
    await expect(page.locator('.panel')).toBeVisible();
    for (const [width, height] of [
      [1280, 620],
      [820, 1100],
      [360, 640],
      [740, 340],
    ]) {
      await page.setViewportSize({ width, height });
      await expect(page.locator('.stage')).toBeInViewport({ ratio: 0.99 });
      const last =
        view === 'Learn' ? board.button('Show me') : page.locator('.tools button').last();
      await expect(last).toBeInViewport({ ratio: 0.99 });
      const size = await page
        .locator('html')
        .evaluate((html) => [html.scrollWidth, html.scrollHeight]);
      expect(size).toEqual([width, height]);
    }
    const outline = await page.locator('body').ariaSnapshot();
    expect(outline).not.toMatch(/- (button|link|combobox|textbox|checkbox|switch)(:|$| \[)/m);
  }
});

test('the opponent’s level is never cut from its name', async ({ page, server }) => {
  await page.goto(server.url());
  const name = page.locator('.player.south strong');
  await expect(name).toContainText('level 2');
  for (const width of [1280, 1024, 320]) {
    await page.setViewportSize({ width, height: 800 });
    expect(
      await name.evaluate((text) => [
        text.scrollWidth - text.clientWidth,
        text.scrollHeight - text.clientHeight,
      ]),
    ).toEqual([0, 0]);
  }
});

test('the theme follows the system, and a choice is kept', async ({ board, page, server }) => {
  const [light, dark] = ['rgb(233, 228, 216)', 'rgb(21, 23, 26)'];
  await page.goto(server.url());
  await expect(page.locator('body')).toHaveCSS('background-color', light);
  await page.emulateMedia({ colorScheme: 'dark' });
  await expect(page.locator('body')).toHaveCSS('background-color', dark);
  await board.button('Light or dark').click();
  await page.reload();
  await expect(page.locator('body')).toHaveCSS('background-color', light);
});

test.describe('on a phone', () => {
  const PHONE = { width: 390, height: 700 };
  test.use({ viewport: PHONE, hasTouch: true });

  test('the first touch zooms in, and the second moves', async ({ board, page, server }) => {
    await page.goto(server.url());
    await page.touchscreen.tap(...(await board.centre('6I')));
    await expect(board.button('Show the whole board')).toBeVisible();
    for (const label of ['6', 'I'])
      await expect(page.locator('.rulers').getByText(label, { exact: true })).toBeInViewport();
    await page.touchscreen.tap(...(await board.centre('6J')));
    await expect(board.unit('6J')).toHaveCount(1);
  });

  test('lessons speak of tapping, and nothing covers their text', async ({
    board,
    page,
    server,
  }) => {
    for (const [index, { title }] of LESSONS.entries()) {
      await page.goto(server.url(`learn/${index + 1}`));
      await expect(page.getByRole('heading', { name: title, exact: true })).toBeVisible();
      await expect(page.locator('.panel')).not.toContainText(/click|point at|\|/i);
      for (const [width, height] of [
        [390, 664],
        [360, 600],
        [740, 340],
      ]) {
        await page.setViewportSize({ width, height });
        await expect(page.locator('.brief')).toBeInViewport({ ratio: 0.99 });
        await expect(board.button('Show me')).toBeInViewport({ ratio: 0.99 });
      }
    }
  });

  test('a warning and a lesson’s buttons need no scrolling', async ({ board, page }) => {
    await board.open(`[WhiteType "human"]\n[BlackType "human"]\n[FEN "${RACE}"]\n\n*`);
    for (const size of [PHONE, { width: 780, height: 360 }]) {
      await page.setViewportSize(size);
      await board.go('Play');
      await expect(board.button('to win')).toBeInViewport({ ratio: 0.99 });
      await board.go('Learn');
      await expect(board.button('Show me')).toBeInViewport({ ratio: 0.99 });
    }
  });
});
