/** Every change of a game can be undone and redone. */
import { expect, PEOPLE, test } from './fixtures';

const RESIGNED = `${PEOPLE}[Termination "surrender"]\n\n1. 6I6J,pass 2. 15K15J,pass {Well?} 0-1`;

test('a result stays with its line when another becomes the main line', async ({
  board,
  page,
  server,
}) => {
  await board.open(RESIGNED);
  const saved = server.saved();
  await board.press('Home');
  await board.play('4H4J', 'pass');
  await board.button('Make this the main line').click();
  await server.expectSaved('{Well?} {Result: South wins by resignation}) *');

  await page.reload();
  await board.turns.last().click();
  await board.button('Make this the main line').click();
  await server.expectSaved(/"surrender".* 2\. 15K15J,pass \{Well\?\} 0-1/);
  await board.press('u', 'u', 'u', 'u');
  await expect.poll(() => server.saved()).toBe(saved);
  await expect(board.button('Undo')).toBeDisabled();
});

test('a take-back takes a result alone, and Redo or Undo reverses it', async ({
  board,
  page,
  server,
}) => {
  await board.open(RESIGNED);
  const saved = server.saved();
  await page.goto(page.url().replace('analyse', 'play'));
  await expect(board.button('Rematch')).toBeVisible();
  await board.press('Shift+U');
  await server.expectSaved('2. 15K15J,pass {Well?} *');
  await board.press('Shift+U');
  await server.expectSaved('1. 6I6J,pass *');
  await board.button('Redo').click();
  await server.expectSaved('2. 15K15J,pass {Well?} *');
  await board.button('Redo').click();
  await expect.poll(() => server.saved()).toBe(saved);

  await board.button('Take back the result').click();
  await expect(board.heading('North to move')).toBeVisible();
  await board.press('ControlOrMeta+z');
  await expect(board.notice).toHaveText('Undid the take-back.');
  await expect(board.heading('South wins by resignation')).toBeVisible();
});

test('a comment is one step, and the bin says what it takes', async ({ board, page, server }) => {
  await board.open(RESIGNED);
  await board.button('Delete from this turn on').click();
  await expect(board.heading('Delete 1 turn, 1 comment and the result?')).toBeVisible();
  await board.button('Delete').click();
  await server.expectSaved('1. 6I6J,pass *');
  await page.reload();
  await board.button('Undo').click();
  await server.expectSaved('{Well?} 0-1');

  await board.press('Home');
  await board.play('4H4J');
  await board.press('c');
  await page.keyboard.type('A plan');
  await board.press('Escape');
  await board.play('3H3I');
  await board.press('u');
  await server.expectSaved('(1. 4H4J {A plan})');
  await board.press('u');
  await server.expectSaved('(1. 4H4J)');
  await board.press('r', 'r');
  await server.expectSaved('(1. 4H4J,3H3I {A plan})');
});

test('a turn begun on another day is undone action by action, with its comment', async ({
  board,
  server,
}) => {
  await board.open(`${PEOPLE}\n1. pass 2. 15K15J,16K16J {Half way} *`);
  await board.button('Undo').click();
  await server.expectSaved('2. 15K15J {Half way} *');
  await board.button('Undo').click();
  await expect(board.button('Undo')).toBeDisabled();
  await board.press('r', 'r');
  await server.expectSaved('2. 15K15J,16K16J {Half way} *');
});

test('the engine’s answer is undone and redone with the turn before it', async ({
  board,
  page,
  server,
}) => {
  await page.goto(server.url());
  await board.play('6I6J', 'pass');
  await server.expectSaved(/2\. \w/);
  const saved = server.saved();
  await board.button('Undo').click();
  await server.expectSaved('1. 6I6J *');
  await board.button('Redo').click();
  await expect.poll(() => server.saved()).toBe(saved);
});

test('a slip after much has been undone loses none of it', async ({ board, server }) => {
  await board.open('1. pass *');
  for (let turn = 2; turn < 10; turn++) await board.play('pass');
  await server.expectSaved('9. pass *');
  await board.press(...'uuuuuuu');
  await expect(board.turns).toHaveCount(2);
  await board.play('6I6J');
  await board.press('u');
  await board.button('Bring those back').click();
  await expect(board.turns).toHaveCount(9);
});

test('comments keep their places through a save', async ({ board, page, server }) => {
  const turns =
    '{First} 1. 6I6J,pass {One} {Two} ({Or} 1. 4H4J,pass) {Between} (1. pass) {After} 2. pass';
  await board.open(`${turns} *`);
  await board.play('4H4J');
  await server.expectSaved(`${turns} 3. 4H4J *`);
  await expect(page.locator('.comment')).toHaveText(['First', 'One Two', 'Or', 'Between', 'After']);
  await board.turns.nth(2).click();
  await board.button('Delete from this turn on').click();
  await server.expectSaved('{One} {Two} {After} ({Or} 1. 4H4J,pass) {Between} 2. pass');
});

test('analysis of a game without turns leaves its result alone', async ({ board, server }) => {
  await board.begin();
  await board.resign('North resigns');
  await board.go('Analyse');
  await board.play('6I6J');
  await server.expectSaved('1. 6I6J *');
  await server.expectSaved('"surrender"] 0-1');
});

test('an army being placed is found again, and Done can be undone', async ({
  board,
  page,
  server,
}) => {
  await page.goto(server.url());
  await board.button('New game').click();
  await board.startGame(['A person'], { Deployment: 'Free and secret' });
  await board.button('Show the board').click();
  await board.click('8E');
  await board.go('Learn');
  await board.go('Play');
  await board.button('Show the board').click();
  await expect(board.unit('8E')).toHaveCount(1);
  await board.button('Suggest an army').click();
  await board.button('Done').click();
  await expect(board.heading('South deploys')).toBeVisible();

  await board.go('Games');
  await page.getByRole('link', { name: 'Go on placing its armies.' }).click();
  await board.button('Undo').click();
  await expect(board.heading('North deploys')).toBeVisible();
  await board.button('Show the board').click();
  await expect(page.locator('.stage [data-unit]')).toHaveCount(17);
  await page.getByRole('button', { name: 'Discard' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Discard' }).click();
  await expect(board.heading('North to move')).toBeVisible();
});
