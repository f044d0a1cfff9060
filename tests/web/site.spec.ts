/** What only the static site has to do. */
import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import type { Page } from '@playwright/test';
import { expect, forgiveOutage, SITE, test } from './fixtures';

const tag = '@site';
const isOffline = (page: Page) => page.evaluate(() => !!navigator.serviceWorker.controller);

test('the first visit is at most 600 KB, besides the net', { tag }, () => {
  const names = readdirSync(SITE).filter((name) => !/\.(net|txt)$/.test(name));
  const sizes = names.map((name) => gzipSync(readFileSync(join(SITE, name))).length);
  expect(names).toHaveLength(3);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(600_000);
});

test('the board takes a move before the net has come', { tag }, async ({ board, page, server }) => {
  let release = () => {};
  const held = new Promise<void>((resolve) => {
    release = resolve;
  });
  server.host.delay = async (name) => name.endsWith('.net') && held;
  await page.goto(server.url());
  await board.play('6I6J', 'pass');
  await server.expectSaved('1. 6I6J,pass *');
  release();
  await expect(board.turns).toHaveCount(2);
  expect(server.host.asked.filter((line) => !/^GET (index|offline|marengo-)/.test(line))).toEqual(
    [],
  );
});

test('it works offline after the first visit', { tag }, async ({ board, page, server }) => {
  await page.goto(server.url());
  await board.play('6I6J');
  await expect.poll(() => isOffline(page)).toBe(true);
  server.host.stop();
  await page.goto('about:blank');
  await page.goto(server.url());
  await expect(board.unit('6J')).toHaveCount(1);
  await board.play('pass');
  await expect(board.turns).toHaveCount(2);
});

test('an update comes whole or not at all', { tag }, async ({ board, page, server, errors }) => {
  await page.goto(server.url());
  await expect.poll(() => isOffline(page)).toBe(true);

  // A new version, whose module has another name and has not been uploaded yet.
  const next = join(server.folder, 'next');
  cpSync(SITE, next, { recursive: true });
  const old = readdirSync(next).find((name) => name.endsWith('.wasm')) ?? '';
  const read = (name: string) => readFileSync(join(next, name), 'utf8');
  const mark = /<!-- (\w+) -->\n$/.exec(read('index.html'))?.[1] ?? '';
  const html = read('index.html').replace('lang="en"', 'lang="en-GB"');
  writeFileSync(join(next, 'index.html'), html.replace(mark, 'next-version'));
  const script = read('offline.js').replaceAll(mark, 'next-version');
  writeFileSync(join(next, 'offline.js'), script.replace(`"${old}":`, `"marengo-0.wasm":"",$&`));
  server.host.folder = next;

  const update = () =>
    page.evaluate(async () => {
      const registration = await navigator.serviceWorker.ready;
      await registration.update();
      const worker = registration.installing ?? registration.waiting ?? registration.active;
      while (!['redundant', 'activated'].includes(worker?.state ?? 'redundant'))
        await new Promise((resolve) => worker?.addEventListener('statechange', resolve));
    });
  await update();
  await page.reload();
  await expect(page.locator('html')).toHaveAttribute('lang', 'en');
  await board.play('6I6J');

  cpSync(join(next, old), join(next, 'upload'));
  renameSync(join(next, 'upload'), join(next, 'marengo-0.wasm'));
  await expect(async () => {
    await update();
    await page.reload();
    expect(await page.locator('html').getAttribute('lang')).toBe('en-GB');
  }).toPass();
  await board.play('pass');
  await expect(board.turns).toHaveCount(2);
  forgiveOutage(errors);
});

test('it says so if the browser will not keep games', { tag }, async ({ board, page, server }) => {
  // The database of a later version cannot be opened.
  await page.goto(`${server.host.address}index.html#/learn`);
  await expect(page.locator('.stage')).toBeVisible();
  await page.evaluate(
    () => new Promise((done) => indexedDB.open('marengo', 2).addEventListener('success', done)),
  );
  await page.goto(server.url());
  await expect(board.notice).toContainText('will not keep your games');
  await board.play('6I6J', 'pass');
  await expect(board.turns).toHaveCount(2);
  await board.go('Games');
  await expect(board.cards).toHaveText([/2 turns/]);
  await page.reload();
  await expect(board.cards).toHaveText([/2 turns/]);
});

test('it works with what browsers allow over plain HTTP', { tag }, async ({ board, page }) => {
  await page.addInitScript(() => {
    for (const name of ['locks', 'clipboard', 'serviceWorker', 'storage'])
      Reflect.deleteProperty(Navigator.prototype, name);
    Reflect.deleteProperty(Crypto.prototype, 'subtle');
  });
  await board.open('[WhiteType "human"]\n[BlackType "program"]\n\n1. 6I6J,pass *');
  await expect(board.turns).toHaveCount(2);
  await board.button('Copy and save').click();
  await board.button('Copy link').click();
  await expect(page.getByRole('textbox', { name: 'Text to copy' })).toHaveValue(/#\/link\/1\//);
});
