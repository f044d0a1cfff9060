/** Play, reload, copy, paste and analyse in the system's Firefox and WebKit, through WebDriver. */
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { type AddressInfo, createServer } from 'node:net';
import { expect, onSite, test } from '../web/fixtures';

const CONTROL = '\uE009';
const ESCAPE = '\uE00C';

const BROWSERS = {
  Firefox: {
    driver: 'geckodriver',
    capabilities: {
      'moz:firefoxOptions': { prefs: { 'network.captive-portal-service.enabled': false } },
    },
  },
  WebKit: { driver: 'WebKitWebDriver', capabilities: {} },
};

async function freePort() {
  const listener = createServer().listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address() as AddressInfo;
  await once(listener.close(), 'close');
  return port;
}

class Browser {
  constructor(private address: string) {}

  async send(path: string, body?: object, method = body ? 'POST' : 'GET') {
    const headers = { 'Content-Type': 'application/json' };
    const response = await fetch(this.address + path, {
      method,
      headers,
      body: JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${path}: ${value.error}: ${value.message}`);
    return value;
  }

  async start(capabilities: object) {
    await expect(() => this.send('/status')).toPass();
    const { sessionId } = await this.send('/session', {
      capabilities: { alwaysMatch: capabilities },
    });
    this.address += `/session/${sessionId}`;
    await this.send('/timeouts', { implicit: 30_000 });
    await this.send('/window/rect', { width: 1300, height: 860 });
  }

  /** Clicks the middle of an element, or so many times its height below that. */
  async click(xpath: string, down = 0) {
    const element = await this.send('/element', { using: 'xpath', value: xpath });
    const script = 'return arguments[0].getBoundingClientRect().toJSON()';
    const box = await this.send('/execute/sync', { script, args: [element] });
    const [x, y] = [box.x + box.width / 2, box.y + box.height * (0.5 + down)].map(Math.round);
    const actions = [
      { type: 'pointerMove', x, y },
      { type: 'pointerDown', button: 0 },
      { type: 'pointerUp', button: 0 },
    ];
    await this.send('/actions', { actions: [{ type: 'pointer', id: 'mouse', actions }] });
  }

  button(name: string) {
    return this.click(
      `//button[not(@disabled)][@aria-label="${name}" or normalize-space()="${name}"]`,
    );
  }

  /** Presses the keys together. */
  async press(...keys: string[]) {
    const actions = [
      ...keys.map((value) => ({ type: 'keyDown', value })),
      ...keys.toReversed().map((value) => ({ type: 'keyUp', value })),
    ];
    await this.send('/actions', { actions: [{ type: 'key', id: 'keys', actions }] });
  }

  async expectText(selector: string, expected: RegExp) {
    const script = 'return document.querySelector(arguments[0])?.textContent ?? ""';
    await expect
      .poll(() => this.send('/execute/sync', { script, args: [selector] }))
      .toMatch(expected);
  }
}

for (const [name, { driver, capabilities }] of Object.entries(BROWSERS))
  test(`a short run in ${name}`, async ({ server }) => {
    const port = await freePort();
    const child = spawn(driver, [`--port=${port}`], { stdio: 'ignore' });
    const browser = new Browser(`http://127.0.0.1:${port}`);
    const copy = async (what: string) => {
      await browser.press('s');
      await browser.button(what);
      await browser.expectText('.notice', new RegExp(`Copied the ${what.split(' ').at(-1)}`, 'i'));
      await browser.press(ESCAPE);
      await browser.expectText('dialog', /^$/);
    };
    const script = `const done = arguments[0];
      indexedDB.open('marengo').onsuccess = ({ target }) => {
        target.result.transaction('games').objectStore('games').getAll().onsuccess = (event) =>
          done(event.target.result.map(({ pgn }) => new TextDecoder().decode(pgn)).join(''));
      };`;
    const expectSaved = (expected: RegExp | string) =>
      onSite
        ? expect.poll(() => browser.send('/execute/async', { script, args: [] })).toMatch(expected)
        : server.expectSaved(expected);
    try {
      await browser.start(capabilities);
      await browser.send('/url', { url: server.url() });
      await browser.click('//*[@data-unit][@data-square="6I"]');
      await browser.click('//*[@data-unit][@data-square="6I"]', 1);
      await browser.expectText('.turns', /6I6J/);
      await browser.button('End turn');
      await expectSaved(/1\. 6I6J,pass 2\. \w/);

      await browser.send('/refresh', {});
      await browser.expectText('.turns', /6I6J.*2/);
      await copy('Last turn');
      await browser.press('u');
      await expectSaved('1. 6I6J *');
      await browser.press(CONTROL, 'v');
      await expectSaved(/1\. 6I6J,pass 2\. \w/);

      await copy('Copy link');
      await browser.press(CONTROL, 'v');
      await browser.expectText('.notice', /game already/);

      await copy('Position');
      await browser.press(CONTROL, 'v');
      await browser.expectText('.evaluation', /\d/);
      await browser.click('//*[@class="line"]//*[@class="actions"]');
      await browser.expectText('.turns', /3/);
      await browser.expectText('.notice', /^$/);
    } finally {
      await browser.send('', undefined, 'DELETE').catch(() => {});
      child.kill();
    }
  });
