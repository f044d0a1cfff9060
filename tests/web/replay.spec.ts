/** The page of `marengo-record html`, opened as a file. */
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import type { Page } from '@playwright/test';
import { EXAMPLE, expect, kfen, program, test } from './fixtures';

async function replay(page: Page, games: string) {
  const file = test.info().outputPath('replay.html');
  mkdirSync(test.info().outputDir, { recursive: true });
  writeFileSync(file, execFileSync(program('marengo-record'), ['html', '-'], { input: games }));
  page.on('request', (request) => expect(request.url()).toMatch(/^(file|data):/));
  await page.goto(pathToFileURL(file).href);
}

const RAID = `[White "<i>Ada</i>"]\n[Black "Bea"]\n[Result "1-0"]\n[FEN "${kfen('C22R R22I i23O r3S')}"]

1. 22R23T 2. pass {adjudicated_win} 1-0\n\n`;

test('it says who plays, what the turn shown did, and how the game ended', async ({
  page,
  errors: _,
}) => {
  await replay(page, RAID);
  await expect(page.locator('.player.north')).toContainText(/<i>Ada<\/i>.*North/);
  await page.keyboard.press('ArrowRight');
  await expect(page.getByRole('status')).toContainText(
    /Turn 1.*North.*destroyed the arsenal on 23T/,
  );
  await expect(page.locator('.stage .ruined')).toHaveCount(1);
  await page.keyboard.press('End');
  await expect(page.getByRole('heading')).toHaveText('North wins by adjudication');
  expect(await page.locator('main').innerText()).not.toMatch(/to move|adjudicated_win/);
});

test('it chooses among games, shows the worst turn, and keeps its address', async ({
  page,
  errors: _,
}) => {
  await page.clock.install();
  await replay(page, RAID + readFileSync(EXAMPLE, 'utf8'));
  await page.getByRole('combobox', { name: 'Game' }).selectOption({ index: 1 });
  await expect(page.locator('.graph .worst')).toHaveCount(1);
  await page.getByRole('button', { name: /^Worst turn/ }).click();
  await expect(page.getByRole('heading')).toHaveText(/^Turn \d+ was a /);

  // A clicked button must not also answer to Space.
  await page.getByRole('button', { name: 'First position' }).click();
  await page.getByRole('button', { name: 'Next turn' }).click();
  await page.clock.pauseAt(Date.now() + 3_600_000);
  await page.keyboard.press('Space');
  await expect(page.getByRole('button', { name: 'Pause' })).toBeVisible();
  await expect(page).toHaveURL(/#2\/1$/);
  await page.clock.runFor(1500);
  await expect(page).toHaveURL(/#2\/2$/);
  await page.reload();
  await expect(page.getByRole('heading')).toHaveText('Turn 2');

  await page.setViewportSize({ width: 740, height: 340 });
  await expect(page.locator('.stage')).toBeInViewport({ ratio: 0.99 });
  await expect(page.getByRole('button', { name: 'Next turn' })).toBeInViewport({ ratio: 0.99 });
});
