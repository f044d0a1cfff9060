/** The engine's verdicts on a game. */
import { execFileSync } from 'node:child_process';
import { expect, program, RACE, test } from './fixtures';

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
  await expect(board.heading('Find a better turn')).toBeVisible();
  await expect(page.locator('.panel')).not.toContainText('22R');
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
  expect(server.saved().match(/chances|\(1\./g)).toHaveLength(2);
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

test('a review ends at the user’s worst turn, and play goes on from before it', async ({
  board,
  page,
  server,
}) => {
  const tags = '[WhiteType "program"]\n[BlackType "human"]\n[Level "3"]';
  await board.open(`${tags}\n[FEN "${RACE}"]\n\n1. pass 2. pass 3. 22R23T 1-0`);
  const saved = server.saved();
  await board.go('Review');
  await expect(page.getByRole('region', { name: 'Conclusion' })).toContainText(
    'Your worst turn was turn 2.',
  );
  await expect(board.heading('Turn 2 was a blunder')).toBeVisible();
  await board.button('Undo').click();
  await expect.poll(() => server.saved()).toBe(saved);
  await board.button('Redo').click();

  await board.button('Play on against the engine').click();
  await expect(page.locator('.player.north')).toContainText('level 3');
  await board.play('8F8D');
  await expect(board.heading(/^South wins/)).toBeVisible();
});

test('a second review replaces the engine’s marks, and keeps the user’s', async ({
  board,
  server,
}) => {
  const stale =
    "$4 {+1.00/5} {Mine.} {North's chances fall from 90% to 10%.} (1. 22R22Q,pass {+2.00}) (1. pass)";
  await board.open(`[Annotator "Ada"]\n[FEN "${RACE}"]\n\n1. 22R23T ${stale} 1-0`);
  await board.go('Review');
  await board.button('Review again').click();
  await server.expectSaved(/1\. 22R23T \{[^}]*\} \{Mine\.\} \(1\. pass\) 1-0/);
});

test('the board and marengo-record replace each other’s marks', async ({ board, page, server }) => {
  const annotate = (input: string) =>
    execFileSync(program('marengo-record'), ['annotate', '-'], {
      input,
      encoding: 'utf8',
      stdio: 'pipe',
    });
  await board.open(annotate(`[FEN "${RACE}"]\n\n1. pass $3 2. pass *`));
  await board.go('Review');
  await expect(page.locator('.reason')).toHaveText(/^\w.*%\.$/);
  await board.button('Review again').click();
  await expect(board.button('Review again')).toBeEnabled();
  await board.press('s');
  await page.getByRole('textbox', { name: 'Event' }).fill('Twice');
  await server.expectSaved('Twice');
  for (const pgn of [server.saved(), annotate(server.saved())])
    expect(pgn.match(/\$\d|%review|\(\d/g)).toEqual(['$3', '%review', '(1', '$4', '%review', '(2']);
});

test('a long reason is in sight at 1280 by 800', async ({ board, page }) => {
  const reason = `${'This loses the cavalry on 10F to an attack of 17 against 15. '.repeat(6)}North's chances fall from 90% to 49%.`;
  await page.setViewportSize({ width: 1280, height: 800 });
  await board.open(
    `[Annotator "Ada"]\n\n1. pass $4 {-3.00/5} {${reason}} (1. 6I6J,pass {+0.20}) *`,
  );
  await board.go('Review');
  await expect(page.locator('.reason')).toBeInViewport({ ratio: 1 });
  expect(
    await page.locator('.reason').evaluate((text) => text.scrollHeight - text.clientHeight),
  ).toBe(0);
  await expect(board.button('Try again from here')).toBeInViewport({ ratio: 1 });
});
