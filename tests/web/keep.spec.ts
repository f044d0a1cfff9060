/** Opening, saving and sharing, and what survives a mishap. */
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Board, expect, forgiveOutage, program, ROOT, test } from './fixtures';

const TWO_GAMES = '[White "Ada"]\n\n1. 6I6J,pass *\n\n[White "Bea"]\n\n1. 4H4J,pass 2. pass *\n';

test('files are opened from the command line, a dialog, a drop and a paste', {
  tag: '@server',
}, async ({ board, page, server }) => {
  const file = join(server.folder, 'two games.pgn');
  writeFileSync(file, `\uFEFF${TWO_GAMES.replaceAll('\n', '\r\n')}`, 'utf16le');
  await server.start(file);
  await page.goto(server.address.href);
  await page.getByRole('textbox', { name: 'Find a game' }).fill('bea');
  await expect(page.locator('.chooser button')).toHaveCount(1);
  await board.button(/^2\. Bea/).click();
  await expect(board.turns).toHaveText([/4H4J/, /pass/]);
  await page.getByRole('switch', { name: 'Engine' }).uncheck();

  await board.go('Games');
  await board.button('Open').click();
  await page.getByLabel('File').setInputFiles(join(ROOT, 'tests/promises/0.1.0/results.jsonl'));
  await board.button(/^1\. /).click();
  await expect(board.turns.first()).toBeVisible();

  const dataTransfer = await page.evaluateHandle((text) => {
    const data = new DataTransfer();
    data.items.add(new File([text], 'game.txt'));
    return data;
  }, '3H3I pass');
  await page.dispatchEvent('body', 'drop', { dataTransfer });
  await expect(board.turns).toHaveText([/3H3I/]);
  await board.paste('[Event "?"]\n\n1. 6I6L,pass *');
  await expect(board.notice).toContainText(/6I6L.*one square/);
  await board.paste(TWO_GAMES);
  await board.button(/^2\. Bea/).click();
  await expect(board.turns).toHaveCount(2);

  await board.go('Games');
  const cards = page.getByRole('listitem');
  await expect(cards).toHaveCount(3);
  await board.button(/^Delete Bea/).click();
  await board.button('Delete').click();
  await expect(cards).toHaveCount(2);
  expect(server.saved()).not.toContain('Bea');
});

test('a game is saved in each format, and names and comments stay text', async ({
  board,
  page,
}) => {
  const text = `</script><b id="bold">"Zoé" & \\ ]`;
  await board.open(`1. 6I6J,pass {${text}} *`);
  await board.button('Copy and save').click();
  await page.getByRole('textbox', { name: 'North' }).fill(text);
  const save = async (name: string) => {
    const [download] = await Promise.all([
      page.waitForEvent('download'),
      board.button(name).click(),
    ]);
    return download.path();
  };
  for (const format of ['PGN', 'KFEN']) {
    const pgn = execFileSync(program('marengo-record'), [
      'convert',
      await save(format),
      '--to',
      'pgn',
    ]);
    expect(String(pgn)).toContain(`[White ${JSON.stringify(text)}]`);
    expect(String(pgn)).toContain('1. 6I6J,pass');
  }
  const svg = readFileSync(await save('SVG'), 'utf8');
  expect(svg).toContain('<svg');
  expect(svg).not.toContain('<b id');
  expect(readFileSync(await save('Web page'), 'utf8')).not.toContain('<b id');
  await board.button('Position').click();
  await expect.poll(() => board.clipboard()).toMatch(/\/S\/M\/\[\]\/2\/\[\]$/);

  await page.reload();
  await expect(page.locator('.comment')).toHaveText(text);
  await board.go('Games');
  await expect(page.getByRole('listitem')).toContainText(text);
  await expect(page.locator('#bold')).toHaveCount(0);
});

test('a reload and a second tab lose no action', async ({ board, page, context, server }) => {
  await page.goto(server.url());
  await board.play('6I6J');
  await page.reload();
  await expect(board.unit('6J')).toHaveCount(1);

  const second = new Board(await context.newPage(), server);
  await second.page.goto(server.url());
  await expect(second.unit('6J')).toHaveCount(1);
  await second.play('4H4J');
  await expect(board.unit('4J')).toHaveCount(1);
  await board.play('pass');
  await expect(second.turns).toHaveCount(2);
  await expect(board.turns).toHaveCount(2);
  await expect(page.locator('.variation')).toHaveCount(0);
});

test('a killed server loses no action', { tag: '@server' }, async ({
  board,
  page,
  context,
  server,
  errors,
}) => {
  await page.goto(server.url());
  await board.play('6I6J');
  await expect.poll(() => server.saved()).toContain('6I6J');
  await page.route('**/api/save?*', () => {});
  await board.play('4H4J');
  await server.stop('SIGKILL');
  await page.close();

  await server.start();
  const second = new Board(await context.newPage(), server);
  await second.page.goto(server.url());
  await expect(second.turns).toHaveText([/6I6J 4H4J/]);
  await expect.poll(() => server.saved()).toContain('6I6J,4H4J');

  await server.stop('SIGKILL');
  await second.click('3H', '3I');
  await expect(second.notice).toContainText('The server is not answering');
  await server.start();
  await (await context.newPage()).goto(server.url('games'));
  await expect(second.turns).toHaveText([/6I6J 4H4J 3H3I/]);
  await expect.poll(() => server.saved()).toContain('6I6J,4H4J,3H3I');
  forgiveOutage(errors);
});

test('a crashed engine is started again', { tag: '@server' }, async ({ board, page, server }) => {
  const list = join(server.folder, 'engines');
  await server.start(
    '--engine',
    `sh -c 'echo $$ >>"$0" && exec "$1"' '${list}' '${program('marengo')}'`,
  );
  const crash = () => {
    const started = readFileSync(list, 'utf8').split('\n').filter(Boolean);
    writeFileSync(list, '');
    for (const id of started) process.kill(Number(id), 'SIGKILL');
  };
  await page.goto(server.url('analyse'));
  await expect(page.locator('.evaluation')).not.toBeEmpty();
  crash();
  await expect.poll(() => readFileSync(list, 'utf8')).not.toBe('');
  await board.play('6I6J', 'pass');
  await expect(page.locator('.evaluation')).not.toBeEmpty();

  await board.go('Play');
  await board.play('6I6J');
  crash();
  await board.play('pass');
  await expect(board.turns).toHaveCount(2);
});

test('an engine that always crashes is reported, and the game stays', { tag: '@server' }, async ({
  board,
  page,
  server,
}) => {
  await server.start('--engine', `'${program('tests/fake-engine')}' --fault=crash`);
  await page.goto(server.url());
  await board.play('6I6J', 'pass');
  await expect(page.locator('.problem')).toContainText('exited with status 3');
  await expect(board.button('Try again')).toBeVisible();
  await expect.poll(() => server.saved()).toContain('6I6J,pass');
});
