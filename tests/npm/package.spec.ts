/** The installed package against the native engine, under Node and in a page. */
import { execFileSync, spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, program, ROOT } from '../web/fixtures';
import { test } from './install';

const run = (command: string, input: string, cwd?: string) =>
  execFileSync(command, { input, cwd, encoding: 'utf8' });
const untimed = (output: string) =>
  output.replace(/^(Vector path|Total time|Nodes\/second).*\n| (time|nps) \d+/gm, '');

test('both vector paths count and score as the native engine does', ({ installed }) => {
  const work =
    'bench\nperft 3\nposition setup marengo\ngo nodes 2000\nundo 0\ndeploy south nodes 500\n';
  const native = untimed(run(program('marengo'), work));
  expect(native).toMatch(/Nodes searched: \d+\n.*bestmove.*\ndeploy /s);
  for (const path of ['wasm', 'portable']) {
    const output = run(installed.command, `setoption name Simd value ${path}\n${work}`);
    expect(output).toContain(`Vector path: ${path}`);
    expect(untimed(output)).toBe(native);
  }
});

test('the command has flags, an exit status and a quiet standard error', ({ installed }) => {
  const call = (...words: string[]) => spawnSync(installed.command, words, { encoding: 'utf8' });
  expect(call('perft', '1')).toMatchObject({ stdout: '1: 138\nok\n', stderr: '', status: 0 });
  expect(call('--rules', 'chess')).toMatchObject({ stdout: '', status: 2 });
  expect(run(installed.command, 'setoption name Hash value 4096\n')).toContain('Invalid value');
});

test('the command reads and replaces files', ({ installed: { command, folder } }) => {
  const file = join(folder, 'a game.pgn');
  const pgn = '[White "Zoé €"]\r\n\r\n1. 6I6J,pass *\r\n';
  const windows = Buffer.from(pgn.replace('€', '\x80'), 'latin1');
  for (const bytes of [windows, Buffer.from(`\uFEFF${pgn}`, 'utf16le')]) {
    writeFileSync(file, bytes);
    chmodSync(file, 0o600);
    expect(run(command, 'position kfen a game.pgn moves pass\nsave a game.pgn\n', folder)).toBe('');
    expect(readFileSync(file, 'utf8')).toMatch(/"Zoé €".*1\. 6I6J,pass 2\. pass/s);
    expect(statSync(file).mode & 0o777).toBe(0o600);
  }
});

test('the command passes the outside checks', ({ installed }) => {
  const check = join(ROOT, '../shared/conformance/check.py');
  test.skip(!existsSync(check), 'they do not lie beside the checkout');
  expect(String(execFileSync('python3', ['-B', check, `"${installed.command}"`]))).toContain(
    ' 0 failed',
  );
});

test('the types check', ({ installed: { folder } }) => {
  writeFileSync(
    join(folder, 'use.mts'),
    `import { createEngine } from 'marengo';
    const engine = createEngine();
    engine.onmessage = ({ data }) => data.split(' ');
    // @ts-expect-error
    engine.postMessage(1);`,
  );
  const tsc = join(ROOT, 'tools/web/node_modules/.bin/tsc');
  const flags = ['--strict', '--noEmit', '--module', 'node16', 'use.mts'];
  expect(spawnSync(tsc, flags, { cwd: folder, encoding: 'utf8' })).toMatchObject({
    stdout: '',
    status: 0,
  });
});

test('the manual’s page plays against the engine', async ({ installed, page }) => {
  await page.goto(installed.address);
  const play = async (text: string) => {
    await page.getByRole('textbox').fill(text);
    await page.keyboard.press('Enter');
  };
  await expect(page.locator('pre')).toContainText('turn_number=1');
  await play('6I6L');
  await expect(page.getByRole('status')).toContainText('Invalid move');
  await play('6I6J pass');
  await expect(page.locator('pre')).toContainText('turn=NORTH phase=movement turn_number=3');
});

test('the Worker hears isready and stop while it works', async ({ installed, page }) => {
  await page.goto(installed.address);
  const replies = await page.evaluate(async (address) => {
    const engine = new Worker(`${address}node_modules/marengo/worker.js`, { type: 'module' });
    const ask = (line: string, reply: RegExp) =>
      new Promise<string>((resolve) => {
        engine.onmessage = ({ data }) => reply.test(data) && resolve(data);
        engine.postMessage(line);
      });
    await ask('go infinite', /^info depth 3/);
    const heard = [await ask('isready', /^(?!info)/), await ask('stop', /^(?!info)/)];
    await ask('perft 20', /^3:/);
    return [...heard, await ask('stop', /^\D/)];
  }, installed.address);
  expect(replies).toEqual([
    'readyok',
    expect.stringMatching(/^bestmove \w+$/),
    expect.stringMatching(/^error Stopped/),
  ]);
});
