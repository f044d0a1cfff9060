/**
 * A real marengo-web for each test, and the board as a user works it. With SITE set, the page comes
 * from the static site instead, and the server only answers the test's own questions.
 */
import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { test as base, expect, type Page } from '@playwright/test';
import { columnOf, rowOf } from '../../tools/web/page/board/squares';
import { Host } from './host';
import { mirrorGames } from './mirror';

export { expect };
export const ROOT = resolve(__dirname, '../..');
export const EXAMPLE = join(ROOT, 'docs/example.pgn');
export const program = (name: string) => resolve(ROOT, process.env.BUILD ?? 'build', name);
export const SITE = join(ROOT, 'build/site');
export const onSite = !!process.env.SITE;

export class Server {
  readonly host = new Host(SITE);
  readonly folder = mkdtempSync(join(tmpdir(), 'marengo-web-'));
  readonly games = join(this.folder, 'games');
  address = new URL('http://127.0.0.1:0');
  process?: ChildProcess;

  /** A second start is on the same port. */
  async start(...options: string[]) {
    if (onSite && !this.process) await this.host.start();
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

  async remove() {
    await this.stop();
    this.host.stop();
    rmSync(this.folder, { recursive: true });
  }

  url(view = '') {
    if (onSite) return `${this.host.address}#/${view}`;
    return `${this.address.origin}/${this.address.search}#/${view}`;
  }

  async call(name: string, request: object) {
    const address = `${this.address.origin}/api/${name}${this.address.search}`;
    return (await fetch(address, { method: 'POST', body: JSON.stringify(request) })).json();
  }

  files() {
    const names = readdirSync(this.games).filter((name) => name.endsWith('.pgn'));
    return names.map((name) => join(this.games, name));
  }

  /** The text of all saved games. */
  saved() {
    return this.files()
      .map((file) => readFileSync(file, 'utf8'))
      .join('');
  }

  /** Waits until the saved games, on one line, match. */
  async expectSaved(expected: RegExp | string) {
    await expect.poll(() => this.saved().replace(/\s+/g, ' ')).toMatch(expected);
  }
}

export class Board {
  constructor(
    readonly page: Page,
    readonly server: Server,
  ) {}

  /** Opens a game or a position for analysis, with the engine off. */
  async open(text: string) {
    const { page, server } = this;
    await page.addInitScript(() => localStorage.setItem('v1:engine', 'false'));
    await page.goto(server.url('games'));
    await this.button('Open').click();
    await page.getByRole('textbox').fill(text);
    await page.getByRole('dialog').getByRole('button', { name: 'Open' }).click();
    await expect(page.locator('.stage')).toBeVisible();
  }

  /** A new game between two people. */
  async begin(lists: Record<string, string> = {}) {
    await this.page.addInitScript(() => localStorage.setItem('v1:engine', 'false'));
    await this.page.goto(this.server.url('games'));
    await this.button('New game').click();
    await this.startGame(['A person'], lists);
    await expect(this.heading('North to move')).toBeVisible();
  }

  async importAll(pgn: string) {
    const choosing = this.page.waitForEvent('filechooser');
    await this.button('Import all').click();
    await (await choosing).setFiles({ name: 'all.pgn', mimeType: '', buffer: Buffer.from(pgn) });
  }

  async resign(choice: string) {
    await this.button('Resign').click();
    await this.page.getByRole('dialog').getByRole('button', { name: choice }).click();
  }

  async press(...keys: string[]) {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  get cards() {
    return this.page.getByRole('listitem');
  }

  async go(section: string) {
    await this.page.getByRole('link', { name: section, exact: true }).click();
    await expect(this.page.locator(`.rail [aria-current][title="${section}"]`)).toHaveCount(1);
    await expect(this.page.locator('main > *')).toHaveCount(1);
  }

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
    const x = columnOf(square) * 32 + 16;
    const y = rowOf(square) * 32 + 16;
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

  /** Takes the keyboard's cursor to a square. */
  async steer(to: string) {
    const from = (await this.marks('cursor').getAttribute('data-square')) ?? '';
    const [x, y] = [columnOf(to) - columnOf(from), rowOf(to) - rowOf(from)];
    const keys = [
      ...Array(Math.abs(x)).fill(x < 0 ? 'Left' : 'Right'),
      ...Array(Math.abs(y)).fill(y < 0 ? 'Up' : 'Down'),
    ];
    for (const key of keys) await this.page.keyboard.press(`Arrow${key}`);
  }

  /** Plays actions such as 6I6J, x7H and pass by clicking. */
  async play(...actions: string[]) {
    for (const action of actions) {
      const [from = '', to] = action.match(/\d+[A-T]/g) ?? [];
      // After a change of view, the board before may still be showing.
      if (to) await expect(this.unit(from)).toHaveCount(1);
      if (!from) {
        const panel = this.page.locator('.panel');
        const before = (await panel.textContent()) ?? '';
        await this.button('End turn').click();
        await expect(panel).not.toHaveText(before);
      } else if (!to) await this.click(from, from);
      else {
        // A late change of the panel may have passed for the end of the turn before.
        await expect(async () => {
          if (await this.unit(from).count()) await this.click(from, to);
          await expect(this.unit(from)).toHaveCount(0, { timeout: 5000 });
        }).toPass({ timeout: 30_000 });
      }
    }
  }

  async paste(text: string) {
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.page.keyboard.press('ControlOrMeta+v');
  }

  clipboard() {
    return this.page.evaluate(() => navigator.clipboard.readText());
  }

  /** Presses the buttons with these names in the open dialog, and chooses in its lists. */
  async startGame(buttons: string[], lists: Record<string, string> = {}) {
    for (const name of buttons) await this.button(name).click();
    for (const [name, label] of Object.entries(lists))
      await this.page.getByRole('combobox', { name, exact: true }).selectOption({ label });
    await this.button('Start the game').click();
    await expect(this.page.getByRole('dialog')).toHaveCount(0);
  }
}

/** A KFEN string of these units, such as `I8H i23O`, on open ground. */
export function kfen(units: string, arsenals = 'A8D A15B a3T a23T') {
  const cells = new Map(`${arsenals} ${units}`.split(' ').map((item) => [item.slice(1), item[0]]));
  const row = (letter: string) =>
    Array.from({ length: 25 }, (_, index) => cells.get(index + 1 + letter) ?? '_').join('');
  return `${[...'ABCDEFGHIJKLMNOPQRST'].map(row).join('/')}/N/M/[]/1/[]`;
}

/** Five moves a turn that cut no line, chosen by a fixed rule. */
export async function longGame(
  server: Server,
  turns: number,
): Promise<{ pgn: string; move: string }> {
  let [pgn, kfen, seed] = ['', 'startpos', 1];
  for (let turn = 1; ; turn++) {
    const actions: string[] = [];
    for (;;) {
      const { legal, game } = await server.call('position', { tags: [['FEN', kfen]], actions });
      if (actions.at(-1) === 'pass') {
        kfen = game.turns[0].frame.kfen;
        break;
      }
      const quiet = Object.keys(legal).filter(
        (action) => legal[action].outcome === 'move' && !legal[action].cut.length,
      );
      seed = (seed * 48271) % 2147483647;
      const action = quiet[seed % quiet.length] ?? 'pass';
      if (turn > turns) return { pgn: `${pgn}*\n`, move: action };
      actions.push(action);
    }
    pgn += `${turn}. ${actions.join()} {+0.10/5}\n`;
  }
}

export const PEOPLE = '[WhiteType "human"]\n[BlackType "human"]\n';

/** Takes out the errors with which a browser notes a server that is away. */
export function forgiveOutage(errors: string[]) {
  const others = errors.splice(0).filter((error) => !error.startsWith('Failed to load resource'));
  errors.push(...others);
}

/** Either side wins at once by moving its cavalry onto the last arsenal. */
export const RACE = kfen('C22R R22D c8F r23F', 'A8D a23T');

export const test = base.extend<{ server: Server; board: Board; errors: string[] }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  server: async ({}, use) => {
    const server = new Server();
    await server.start();
    await use(server);
    await server.remove();
  },
  /** Whatever a page logs as an error fails the test, unless the test takes it out. */
  errors: async ({ context }, use) => {
    const errors: string[] = [];
    context.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    context.on('weberror', (error) => errors.push(String(error.error().stack)));
    await use(errors);
    expect(errors).toEqual([]);
  },
  board: async ({ server, page, context, errors: _ }, use) => {
    if (onSite) await mirrorGames(context, server.games);
    await use(new Board(page, server));
    // Before the server stops, which they would report.
    for (const open of context.pages()) await open.close();
  },
});
