/** The clocks. */
import { type Board, expect, program, test } from './fixtures';

const MINUTE = { Clocks: '1 minute, and 5 s a turn' };
const clockOf = ({ page }: Board, side: string) =>
  page.getByRole('timer', { name: `${side}’s clock` });

/** Time stands still between these, and passes in steps that are too short to be a sleep. */
async function wait({ page }: Board, seconds: number) {
  await page.clock.runFor(400);
  for (let passed = 0; passed < seconds; passed += 4) await page.clock.fastForward(4000);
}

test.beforeEach(({ page }) => page.clock.install());

test('Undo returns no time, and a reload none', async ({ board, page }) => {
  await board.begin({ Clocks: '1 hour, and 1 minute a turn' });
  await board.play('6I6J');
  await wait(board, 64);
  await board.play('pass');
  await expect(clockOf(board, 'North')).toHaveText(/^59:/);
  await wait(board, 124);
  await board.button('Undo').click();
  await expect(board.heading('North to move')).toBeVisible();
  await expect(clockOf(board, 'North')).toHaveText(/^58:/);
  await expect(clockOf(board, 'South')).toHaveText(/^57:/);
  await board.button('Redo').click();
  await expect(board.heading('South to move')).toBeVisible();
  await page.reload();
  await expect(clockOf(board, 'North')).toHaveText(/^59:/);
  await expect(clockOf(board, 'South')).toHaveText(/^57:/);
});

test('a flag that falls behind the Resign dialog stands, and can be taken back', async ({
  board,
  server,
}) => {
  await board.begin(MINUTE);
  await board.play('6I6J', 'pass');
  await board.button('Resign').click();
  await wait(board, 64);
  await board.button('North resigns').click();
  await expect(board.notice).toHaveText('The game is already over: North wins on time.');
  await server.expectSaved(/time forfeit.* 1-0/);

  await board.press('Shift+U');
  await expect(board.heading('South to move')).toBeVisible();
  await expect(board.turns).toHaveCount(1);
  await board.resign('Draw');
  await expect(board.heading('Drawn by agreement')).toBeVisible();
});

test('a computer that sleeps loses no time', async ({ board, page }) => {
  await board.begin({ Clocks: '1 hour, and 1 minute a turn' });
  await board.play('6I6J');
  await wait(board, 64);
  await page.clock.fastForward('08:00:00');
  await wait(board, 60);
  await expect(clockOf(board, 'North')).toHaveText(/^57:/);
});

test('the clock of an engine that has stopped stands still', { tag: '@server' }, async ({
  board,
  page,
  server,
}) => {
  await server.start('--engine', `'${program('tests/fake-engine')}' --fault=crash`);
  await page.goto(server.url());
  await board.button('New game').click();
  await board.startGame([], MINUTE);
  await board.play('6I6J', 'pass');
  await expect(board.heading('The engine has stopped')).toBeVisible();
  await wait(board, 80);
  await expect(clockOf(board, 'South')).not.toHaveText('0:00');
  await expect(board.heading('The engine has stopped')).toBeVisible();
});
