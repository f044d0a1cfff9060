/** A real marengo-web for each test, and the board as a user works it. */
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { test as base, expect, type Page } from '@playwright/test';

export { expect };
export const ROOT = resolve(__dirname, '../..');
export const EXAMPLE = join(ROOT, 'docs/example.pgn');
export const program = (name: string) => resolve(ROOT, process.env.BUILD ?? 'build', name);

export class Server {
  readonly folder = mkdtempSync(join(tmpdir(), 'marengo-web-'));
  readonly games = join(this.folder, 'games');
  address = new URL('http://127.0.0.1:0');
  process?: ChildProcess;

  /** A second start is on the same port. */
  async start(...options: string[]) {
    await this.stop();
    const fixed = ['--no-browser', '--port', this.address.port, '--games', this.games];
    const child = spawn(program('marengo-web'), [...fixed, ...options], {
      stdio: ['ignore', 'pipe', 'pipe'],
    });
    this.process = child;
    let errors = '';
    child.stderr.on('data', (text) => {
      errors += text;
    });
    const line = await new Promise<string>((done, fail) => {
      child.stdout.once('data', (text) => done(String(text)));
      child.once('close', () => fail(new Error(errors)));
    });
    this.address = new URL(line.trim());
  }

  async stop(signal: NodeJS.Signals = 'SIGTERM') {
    const child = this.process;
    this.process = undefined;
    if (!child) return;
    expect(child.exitCode ?? child.signalCode, 'the server is still running').toBeNull();
    child.kill(signal);
    const [status] = await once(child, 'exit');
    if (signal === 'SIGTERM') expect(status).toBe(0);
  }

  url(view = '') {
    return `${this.address.origin}/${this.address.search}#/${view}`;
  }

  /** The text of all saved games. */
  saved() {
    const files = readdirSync(this.games).filter((name) => name.endsWith('.pgn'));
    return files.map((name) => readFileSync(join(this.games, name), 'utf8')).join('');
  }
}

export class Board {
  constructor(readonly page: Page) {}

  button(name: string | RegExp) {
    return this.page.getByRole('button', { name, exact: true });
  }

  unit(square: string) {
    return this.page.locator(`[data-unit][data-square="${square}"]`);
  }

  marks(style: string) {
    return this.page.locator(`.mark.${style}`);
  }

  get turns() {
    return this.page.locator('.turn');
  }

  get details() {
    return this.page.getByRole('region', { name: 'Details' });
  }

  get notice() {
    return this.page.locator('.notice');
  }

  heading(name: string | RegExp) {
    return this.page.getByRole('heading', { name });
  }

  centre(square: string) {
    const x = Number.parseInt(square, 10) * 32 - 16;
    const y = (square.charCodeAt(square.length - 1) - 64) * 32 - 16;
    return this.page.locator('.stage .board').evaluate(
      (svg: SVGSVGElement, point) => {
        const { x, y } = DOMPoint.fromPoint(point).matrixTransform(svg.getScreenCTM() ?? undefined);
        return [x, y] as const;
      },
      { x, y },
    );
  }

  async point(square: string) {
    await this.page.mouse.move(...(await this.centre(square)));
  }

  async click(...squares: string[]) {
    for (const square of squares) await this.page.mouse.click(...(await this.centre(square)));
  }

  async drag(from: string, to: string) {
    await this.point(from);
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.centre(to)), { steps: 4 });
    await this.page.mouse.up();
  }

  /** Plays actions such as 6I6J, x7H and pass by clicking. */
  async play(...actions: string[]) {
    for (const action of actions) {
      const [from = '', to] = action.match(/\d+[A-T]/g) ?? [];
      if (!from) await this.button('End turn').click();
      else await this.click(from, to ?? from);
      if (to) await expect(this.unit(from)).toHaveCount(0);
    }
  }

  async paste(text: string) {
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.page.keyboard.press('ControlOrMeta+v');
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** Presses the buttons with these names in the dialog, and chooses in its lists. */
  async newGame(buttons: string[], lists: Record<string, string> = {}) {
    await this.button('New game').click();
    for (const name of buttons) await this.button(name).click();
    for (const [name, label] of Object.entries(lists))
      await this.page.getByRole('combobox', { name, exact: true }).selectOption({ label });
    await this.button('Start the game').click();
    await expect(this.page.getByRole('dialog')).toHaveCount(0);
  }
}

/** A KFEN string of the usual arsenals and these units, such as `I8H i23O`, on open ground. */
export function kfen(units: string) {
  const cells = new Map(
    `A8D A15B a3T a23T ${units}`.split(' ').map((item) => [item.slice(1), item[0]]),
  );
  const row = (letter: string) =>
    Array.from({ length: 25 }, (_, index) => cells.get(index + 1 + letter) ?? '_').join('');
  return `${[...'ABCDEFGHIJKLMNOPQRST'].map(row).join('/')}/N/M/[]/1/[]`;
}

export const test = base.extend<{ server: Server; board: Board; errors: string[] }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  server: async ({}, use) => {
    const server = new Server();
    await server.start();
    await use(server);
    await server.stop();
    rmSync(server.folder, { recursive: true });
  },
  /** Whatever a page logs as an error fails the test, unless the test takes it out. */
  errors: async ({ context }, use) => {
    const errors: string[] = [];
    context.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    context.on('weberror', (error) => errors.push(String(error.error().stack)));
    await use(errors);
    expect(errors).toEqual([]);
  },
  // It names the server so that the pages are closed before that stops.
  board: async ({ server: _, page, context, errors: __ }, use) => {
    await use(new Board(page));
    for (const open of context.pages()) await open.close();
  },
});
