/** The npm package's search beside the native engine's, and how soon its Worker answers `stop`. */
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from '../tests/npm/install';
import { program, ROOT } from '../tests/web/fixtures';

/** The difference between the two leaves out starting and compiling. */
const [FEW_NODES, MANY_NODES] = [5000, 45_000];
const ROUNDS = 3;
const STOPS = 100;

const searches = (nodes: number): string =>
  readFileSync(`${ROOT}/data/positions.txt`, 'utf8')
    .split('\n')
    .filter((line, index) => line && !line.startsWith('#') && index % 16 === 0)
    .map((kfen) => `position kfen ${kfen}\ngo nodes ${nodes}\n`)
    .join('');

/** Seconds of processor time. */
function timeCommand(command: string, input: string): number {
  const script = 'TIMEFORMAT="%U %S"; { time "$0" >/dev/null; } 2>&1';
  const [user, system] = String(execFileSync('bash', ['-c', script, command], { input })).split(
    ' ',
  );
  return Number(user) + Number(system);
}

test('the engine', async ({ installed, page, browser }) => {
  test.setTimeout(600_000);
  await page.goto(installed.address);
  const worker = `${installed.address}node_modules/marengo/worker.js`;
  const inPage = ([worker, lines]: string[]) =>
    new Promise<void>((resolve) => {
      const engine = new Worker(worker, { type: 'module' });
      engine.onmessage = ({ data }) => data === 'readyok' && resolve(engine.terminate());
      // `undo` waits for the last search, and `isready` for that.
      engine.postMessage(`${lines}undo 0\nisready`);
    });
  const session = await browser.newBrowserCDPSession();
  const browserTime = async (): Promise<number> =>
    (await session.send('SystemInfo.getProcessInfo')).processInfo.reduce(
      (sum, { cpuTime }) => sum + cpuTime,
      0,
    );
  const engines = {
    native: (lines: string) => timeCommand(program('marengo'), lines),
    Node: (lines: string) => timeCommand(installed.command, lines),
    async Chromium(lines: string) {
      const start = await browserTime();
      await page.evaluate(inPage, [worker, lines]);
      return (await browserTime()) - start;
    },
  };
  const seconds: Record<string, number> = { native: 0, Node: 0, Chromium: 0 };
  for (let round = 0; round < ROUNDS; round++)
    for (const [name, time] of Object.entries(engines))
      seconds[name] += (await time(searches(MANY_NODES))) - (await time(searches(FEW_NODES)));
  for (const name of ['Node', 'Chromium'])
    console.log(
      `${name}: ${Math.round((100 * seconds.native) / seconds[name])}% of the native speed`,
    );

  const delays = await page.evaluate(
    async ({ worker, count }) => {
      const engine = new Worker(worker, { type: 'module' });
      const ask = (line: string, reply: string) =>
        new Promise((resolve) => {
          engine.onmessage = ({ data }) => data.startsWith(reply) && resolve(data);
          engine.postMessage(line);
        });
      const delays = [];
      while (delays.length < count) {
        await ask('go infinite', 'info');
        await new Promise((resolve) => setTimeout(resolve, Math.random() * 50));
        const start = performance.now();
        await ask('stop', 'bestmove');
        delays.push(performance.now() - start);
      }
      return delays.sort((a, b) => a - b).map(Math.round);
    },
    { worker, count: STOPS },
  );
  console.log(`stop, ${STOPS} tries: median ${delays[STOPS / 2]} ms, slowest ${delays.at(-1)} ms`);
});
