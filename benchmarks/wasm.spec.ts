/** The npm package's search beside the native engine's, and how soon its Worker answers `stop`. */
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { test } from '../tests/npm/install';
import { program, ROOT } from '../tests/web/fixtures';

const NODES = 40_000;
const ROUNDS = 5;
const STOPS = 200;

const searches = readFileSync(`${ROOT}/data/positions.txt`, 'utf8')
  .split('\n')
  .filter((line, index) => line && !line.startsWith('#') && index % 16 === 0)
  .map((kfen) => `position kfen ${kfen}\ngo nodes ${NODES}\n`)
  .join('');

/** Each search's time, as its last `info` has it. */
const timesIn = (output: string): number[] =>
  [...output.matchAll(/ time (\d+) .*\nbestmove/g)].map(([, time]) => Number(time));

test('the engine', async ({ installed, page }) => {
  test.setTimeout(0);
  await page.goto(installed.address);
  const worker = `${installed.address}node_modules/marengo/worker.js`;
  const piped = (command: string) => () => String(execFileSync(command, { input: searches }));
  const inPage = ([worker, searches]: string[]) =>
    new Promise<string>((resolve) => {
      const engine = new Worker(worker, { type: 'module' });
      const lines: string[] = [];
      engine.onmessage = ({ data }) =>
        data.startsWith('phase') ? resolve(lines.join('\n')) : lines.push(data);
      engine.postMessage(`${searches}phase movement`);
    });
  const engines = {
    native: piped(program('marengo')),
    Node: piped(installed.command),
    Chromium: () => page.evaluate(inPage, [worker, searches]),
  };
  // Other work only ever slows a search, so each counts with its best time.
  const best: Record<string, number[]> = {};
  for (let round = 0; round < ROUNDS; round++)
    for (const [name, search] of Object.entries(engines))
      best[name] = timesIn(await search()).map((time, index) =>
        Math.min(time, best[name]?.[index] ?? time),
      );
  const total = (name: string): number => best[name].reduce((sum, time) => sum + time);
  for (const name of ['Node', 'Chromium'])
    console.log(
      `${name}: ${Math.round((100 * total('native')) / total(name))}% of the native speed`,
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
