/** The engine's lines, variations and threats. */
import { expect, kfen, RACE, test } from './fixtures';

test('several live lines can be pointed at and played', async ({ board, page, server }) => {
  await page.goto(server.url('analyse'));
  await board.button('2').click();
  await expect(page.locator('.line > b')).toHaveText([/\d\.\d\d/, /\d\.\d\d/]);
  await expect(
    page.getByRole('img', { name: /Winning chances: North \d+%, South \d+%/ }),
  ).toBeVisible();

  const second = page.locator('.line').nth(1).locator('.actions');
  await second.hover();
  const turn = (await second.textContent()) ?? '';
  await expect(page.locator('.arrows.advice > path')).toHaveCount(
    turn.match(/\d+[A-T]\d+[A-T]/g)?.length ?? 0,
  );
  await second.click();
  await expect(board.turns.locator('.actions')).toHaveText([turn]);

  await page.getByRole('switch', { name: 'Engine' }).uncheck();
  await expect(page.locator('.line')).toHaveCount(0);
});

test('analysis goes on under a mouse that rests on a line', async ({ board, page, server }) => {
  const depth = async () =>
    Number(/depth (\d+)/.exec(await page.locator('.engine').innerText())?.[1]);
  const line = page.locator('.line .actions').first();
  await page.goto(server.url('analyse'));
  await line.click();
  await expect(board.turns).toHaveCount(1);
  await expect.poll(depth).toBeGreaterThan(4);

  await board.press('Home');
  await expect(board.heading('North to move')).toBeVisible();
  await line.hover({ position: { x: 2, y: 2 } });
  await page.locator('.line .actions').nth(1).hover();
  const [first, text] = [await depth(), await page.locator('.line').nth(1).innerText()];
  await expect.poll(depth).toBeGreaterThan(first);
  expect(await page.locator('.line').nth(1).innerText()).toBe(text);
});

test('a forced win is shown as one', async ({ board, page }) => {
  await board.open(RACE);
  await page.getByRole('switch', { name: 'Engine' }).check();
  await expect(page.locator('.evaluation')).toHaveText('+M1');
  await expect(
    page.getByRole('img', { name: 'Winning chances: North 100%, South 0%' }),
  ).toBeVisible();
  await page.keyboard.press('l');
  await expect(page.getByText('The engine is off.')).toBeVisible();
});

test('variations take comments, have addresses, and can be promoted and deleted', async ({
  board,
  page,
  server,
}) => {
  await board.open('1. 6I6J,pass 2. 15K15J,pass *');
  await page.keyboard.press('Home');
  await board.play('4H4J', 'pass');
  await expect(page.locator('.variation .turn')).toHaveText([/4H4J/]);
  await board.button('Comment on this turn').click();
  await page.getByRole('textbox', { name: 'Comment' }).fill('On the {flank}');
  await board.button('!?').click();
  await expect.poll(() => server.saved()).toContain('(1. 4H4J,pass $5 {On the &#123;flank&#125;})');

  await expect(page).toHaveURL(/\/1\.0-1$/);
  await page.reload();
  await expect(board.unit('4J')).toHaveCount(1);
  await expect(page.locator('.variation .comment')).toHaveText('On the {flank}');
  await board.button('Make this the main line').click();
  await expect(page.locator('.variation .turn')).toHaveText([/6I6J/, /15K15J/]);
  await page.keyboard.press('ArrowDown');
  await board.button('Delete from this turn on').click();
  await board.button('Delete').click();
  await expect(board.turns).toHaveText([/4H4J/]);
});

test('threats are listed for either side', async ({ board, page }) => {
  await board.open(kfen('C22R R22I i23O c17B r3B'));
  const threats = page.getByRole('region', { name: 'Threats' });
  const choice = page.getByRole('combobox', { name: 'Threats' });
  await choice.selectOption({ label: 'North’s threats' });
  await expect(threats).toContainText(/North threatens.*arsenal 23T/);
  await choice.selectOption({ label: 'South’s threats' });
  await expect(threats).toContainText(/South threatens.*arsenal 15B/);
});

test('analysis leaves a game in progress as it is', async ({ board, page, server }) => {
  await page.goto(server.url());
  await board.play('6I6J');
  await board.go('Analyse');
  await expect(page.getByRole('region', { name: 'Engine' })).toBeVisible();
  await board.play('4H4J');
  await board.play('pass', '15K15J');
  await server.expectSaved('1. 6I6J (1. 6I6J,4H4J,pass 2. 15K15J) *');
  await board.go('Play');
  await expect(board.turns).toHaveText([/6I6J\s*$/]);
  await board.play('4H4J');
  await server.expectSaved('1. 6I6J,4H4J (1. 6I6J,4H4J,pass 2. 15K15J) *');
  expect(server.files()).toHaveLength(1);
});
