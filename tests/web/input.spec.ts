/** Input goes where the user means it, once. */
import { expect, PEOPLE, test } from './fixtures';

test('a double click or a held key does a thing once', async ({ board, page, server }) => {
  await page.addInitScript(() => localStorage.setItem('v1:engine', 'false'));
  await page.goto(server.url('games'));
  await board.button('New game').click();
  await board.button('A person').click();
  await board.button('Start the game').dblclick();
  await board.button('End turn').dblclick({ delay: 60 });
  await expect(board.heading('South to move')).toBeVisible();
  for (let repeat = 0; repeat < 8; repeat++) await page.keyboard.down('e');
  await page.keyboard.up('e');
  await expect(board.heading('North to move')).toBeVisible();
  await board.button('End turn').focus();
  for (let repeat = 0; repeat < 8; repeat++) await page.keyboard.down('Enter');
  await page.keyboard.up('Enter');
  await board.play('15K15J');
  await server.expectSaved('1. pass 2. pass 3. pass 4. 15K15J *');
  expect(server.files()).toHaveLength(1);

  await board.open('1. pass 2. pass 3. pass 4. 16K16J *');
  await board.button('Delete from this turn on').dblclick({ delay: 60 });
  await board.button('Previous turn').dblclick({ delay: 60 });
  await expect(board.turns.first()).toHaveAttribute('aria-current');
  await expect(board.turns).toHaveCount(3);
});

test('input that waits for a slow server is not carried into the next turn', {
  tag: '@server',
}, async ({ board, page }) => {
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  // Set before the page opens, so that no request can slip past it.
  await page.route('**/api/position?*', async (route) => {
    if (route.request().postData()?.includes('"pass"')) await held;
    await route.continue();
  });
  await board.begin();
  await board.press('e', 'e', 'e');
  release();
  await expect(board.notice).toHaveText('That turn is over.');
  await expect(board.turns).toHaveCount(1);
});

test('a form that is submitted twice starts one game', async ({ board, page, server }) => {
  await page.goto(server.url('games'));
  await board.button('New game').click();
  await page.locator('form').evaluate((form: HTMLFormElement) => {
    form.requestSubmit();
    form.requestSubmit();
  });
  await board.play('6I6J');
  await server.expectSaved('6I6J');
  expect(server.files()).toHaveLength(1);
});

test('a dialog keeps the keys and the clipboard to itself', async ({ board, page }) => {
  await board.begin();
  await board.play('6I6J', 'pass', '15K15J');
  for (const [opener, button] of [
    ['New game', 'The engine'],
    ['Copy and save', 'Position'],
  ]) {
    await board.button(opener).click();
    await board.button(button).click();
    await board.press('e', 'Backspace', 'Shift+U');
    // Nor does it let go when nothing in it has the focus.
    await board.button(button).blur();
    await board.press('e', 'Backspace', 'Shift+U');
    await board.paste('pass');
    await board.press('Escape');
    await expect(page.getByRole('dialog')).toHaveCount(0);
  }
  await board.play('16K16J');
  await expect(board.turns).toHaveText([/6I6J/, /15K15J 16K16J/]);

  await board.button('Resign').click();
  await page.goBack();
  await expect(page.getByRole('dialog')).toHaveCount(0);
});

test('what is typed after C is a comment, also after a click', async ({ board, page, server }) => {
  await board.open('1. 6I6J,pass 2. pass *');
  await board.press('c');
  await page.keyboard.type('see true ');
  await board.button('!?').click();
  await page.keyboard.type('use');
  await board.turns.first().click();
  await page.keyboard.type('fresh');
  await board.press('Escape');
  await expect(page.getByRole('textbox')).toHaveCount(0);
  await server.expectSaved('1. 6I6J,pass {fresh} 2. pass $5 {see true use} *');
});

test('Caps Lock does not turn Undo into a take-back', async ({ board, page }) => {
  await board.open(`${PEOPLE}\n1. 6I6J,4H4J *`);
  await page.locator('body').dispatchEvent('keydown', { key: 'U' });
  await expect(board.turns).toHaveText([/6I6J\s*$/]);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 700 }, hasTouch: true });

  test('a double tap ends one turn', async ({ board, page }) => {
    await board.begin();
    const { x = 0, y = 0 } = (await board.button('End turn').boundingBox()) ?? {};
    await page.touchscreen.tap(x + 20, y + 20);
    await page.touchscreen.tap(x + 22, y + 21);
    await expect(board.heading('South to move')).toBeVisible();
    await board.press('b', 'Enter', 'n', 'Enter');
    await expect(board.turns).toHaveText([/pass/, /\d[A-T]\d/]);
  });
});
