/** The engine's verdicts on a game. */
import { expect, RACE, test } from './fixtures';

test('a missed win is singled out, explained, and tried again', async ({ board, page, server }) => {
  await board.open(`[FEN "${RACE}"]\n\n1. pass {Too slow.} 2. 8F8D 0-1`);
  await board.go('Review');
  await expect(page.getByRole('img', { name: /the worst turn is 1/ })).toBeVisible();
  await expect.poll(() => server.saved()).toMatch(/Annotator.*1\. pass \$4.*\{Too slow\.\}/s);
  await board.button('Turn 1, blunder').click();
  await expect(board.heading('Turn 1 was a blunder')).toBeVisible();
  await expect(page.locator('.reason')).toContainText(/North.s chances fall from 100% to 0%/);
  await board.button(/^Better.*22R\d/).hover();
  await expect(page.locator('.arrows.advice > path').first()).toBeAttached();

  await board.button('Try again from here').click();
  await board.play('22R22Q', 'pass');
  await expect(board.heading('That is still not good')).toBeVisible();
  await board.button('Try again').click();
  await board.play('22R23T');
  await expect(board.heading('That is a good turn')).toBeVisible();
  await board.button('Back to the game').click();

  await page.reload();
  await board.button('Review again').click();
  await expect(board.button('Review again')).toBeEnabled();
  await page.locator('.graph').click({ position: { x: 2, y: 40 } });
  await expect(board.heading('The first position')).toBeVisible();
  expect(server.saved().match(/chances/g)).toHaveLength(1);
});

test('a game that has been reviewed is shown as it stands', async ({ board, page }) => {
  const asked: string[] = [];
  page.on('request', (request) => asked.push(new URL(request.url()).pathname));
  await board.open(
    '[Annotator "Ada"]\n\n1. 6I6J,pass $2 {-1.00/5} {Too soon.} 2. pass $6 {+0.20/5} *',
  );
  await board.go('Review');
  await board.button('Turn 1, mistake').click();
  await expect(board.heading('Turn 1 was a mistake')).toBeVisible();
  expect(asked).not.toContain('/api/review');
});
