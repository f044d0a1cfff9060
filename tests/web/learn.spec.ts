/** The lessons and the puzzles. */
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { LESSONS } from '../../tools/web/page/learn/lessons';
import { expect, program, ROOT, type Server, test } from './fixtures';

const puzzlesIn = (text: string) =>
  text
    .split('\n')
    .filter((line) => /^\w/.test(line))
    .map((line) => line.split(' '));
const PUZZLES = puzzlesIn(readFileSync(join(ROOT, 'data/puzzles.txt'), 'utf8'));

async function expectSolved(server: Server, [goal, value, solution, position]: string[]) {
  const { game } = await server.call('position', { tags: [['FEN', position]], typed: solution });
  expect(game.turns).toHaveLength(1);
  const [{ frame }] = game.turns;
  if (frame.ending?.winner === game.start.side) return;
  const isEnemy = (square: string) => frame.units[square] < 'a' === (game.start.side === 'south');
  const cut = frame.offline.filter(
    (square: string) => isEnemy(square) && !game.start.offline.includes(square),
  );
  if (goal === 'cut') expect(cut.length).toBeGreaterThanOrEqual(Number(value));
  else
    expect([goal, value in game.start.units, value in frame.units]).toEqual([
      'capture',
      true,
      false,
    ]);
}

test('the lessons can be played through, and are remembered', async ({ board, page, server }) => {
  await page.goto(server.url('learn'));
  await board.play('pass');
  await expect(board.heading('Not this time')).toBeVisible();
  await board.button('Try again').click();
  await board.play('8H7I');
  await expect(page.getByText('The unit on 7I is not in its ring')).toBeVisible();
  await board.button('Undo').click();
  for (const { title, solution } of LESSONS) {
    await expect(page.getByRole('heading', { name: title, exact: true })).toBeVisible();
    if (title === 'Retreating') {
      await board.play('14J13J');
      await expect(page.getByText('On 13J the infantry is offline')).toBeVisible();
      await board.button('Try again').click();
    }
    await board.play(...solution);
    if (title === 'Winning') await expect(page.getByText('North wins by')).toBeVisible();
    await expect(board.heading('Well done')).toBeVisible();
    await board.button(/^(Next lesson|Play a game)$/).click();
  }
  await expect(page.getByRole('dialog', { name: 'New game' })).toBeVisible();
  await expect(board.button('0')).toHaveAttribute('aria-pressed', 'true');
  await page.reload();
  await expect(page.getByRole('link', { name: /^Lesson \d+, done$/ })).toHaveCount(LESSONS.length);
});

test('any turn that reaches a puzzle’s goal counts', async ({ board, page, server }) => {
  const number = PUZZLES.findIndex(([goal]) => goal === 'capture') + 1;
  const [, , solution, position] = PUZZLES[number - 1];
  // Another move first, by a unit that takes no part.
  const { legal } = await server.call('position', { tags: [['FEN', position]] });
  let other = '';
  for (const action of Object.keys(legal).filter((action) => /^\d/.test(action))) {
    const { game } = await server.call('position', {
      tags: [['FEN', position]],
      typed: `${action},${solution}`,
    });
    if (game?.turns[0].frame.effect.outcome === 'capture') other = action;
    if (other) break;
  }
  await page.goto(server.url(`puzzles/${number}`));
  await board.play('pass');
  await expect(board.heading('Not this time')).toBeVisible();
  await board.button('Try again').click();
  await board.play(other, ...solution.split(','));
  await expect(board.heading('Well done')).toBeVisible();
  await expect(page.getByRole('link', { name: `Puzzle ${number}, done` })).toBeVisible();
});

test('a solution is played step by step, and does not count as found', async ({
  board,
  page,
  server,
}) => {
  const steps = PUZZLES.at(-1)?.[2].split(',') ?? [];
  await page.goto(server.url(`puzzles/${PUZZLES.length}`));
  await expect(board.heading(/^Puzzle .* hard$/)).toBeVisible();
  await board.button('Show me').click();
  for (const index of steps.keys()) {
    await expect(page.getByText(`Step ${index + 1} of ${steps.length}:`)).toBeVisible();
    await expect(page.locator('.arrows.advice > *')).toHaveCount(1);
    await board.button('Play this step').click();
  }
  await expect(board.heading('That is the solution')).toBeVisible();
  await expect(page.getByRole('link', { name: /done$/ })).toHaveCount(0);
});

test('the stored puzzles and newly mined ones have solutions', async ({ server }) => {
  const options = ['--mine-puzzles', '2', '--engine', `'${program('tests/fake-engine')}'`];
  const mined = puzzlesIn(execFileSync(program('marengo-web'), options, { encoding: 'utf8' }));
  expect(mined).toHaveLength(2);
  expect(new Set(PUZZLES.map((fields) => fields[3])).size).toBeGreaterThanOrEqual(100);
  expect([...new Set(PUZZLES.map((fields) => fields[4]))]).toEqual(['easy', 'medium', 'hard']);
  for (const puzzle of [...mined, ...PUZZLES]) await expectSolved(server, puzzle);
});
