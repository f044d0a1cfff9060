/** Random input across the views. SEED and INPUTS choose another run, or a longer one. */
import { readFileSync } from 'node:fs';
import { expect, PEOPLE, program, test } from './fixtures';

const SEED = Number(process.env.SEED ?? 1);
const INPUTS = Number(process.env.INPUTS ?? 2000);

const GAME = `[Event "Jena"]\n[Termination "surrender"]\n${PEOPLE}
{Before} 1. 6I6J,4H4J,pass {+0.20/5 1.500s} {One} (1. 3H3I,pass {Other} 2. pass) {After}
2. 15K15J,pass $2 3. pass 4. 16K16J 0-1`;

const KEYS =
  `e e e u u r r Shift+U Backspace c s o h t l f b n n p / ? 1 Space Enter Enter Enter Escape
  Escape Escape Tab Home End ArrowLeft ArrowRight ArrowUp ArrowDown Shift+ArrowLeft Shift+ArrowRight
  Control+z Control+y Control+v`.split(/\s+/);

/** In the page: the middle of a control or a square that the two numbers, below 1, choose. */
function aim([kind, choice]: number[]): [number, number] {
  const root = document.querySelector('dialog') ?? document;
  const kinds = [
    [0.04, '.rail a'],
    [0.2, '.stage [data-unit]'],
    [0.45, '.mark:is(.step, .gain, .risky, .target)'],
    [
      1,
      'main :is(button:enabled, a, summary, textarea), .notice button, dialog :is(button, input:not([type=file]))',
    ],
  ] as const;
  const [targets = []] = kinds
    .filter(([share]) => kind < share)
    .map(([, selector]) => [...root.querySelectorAll(selector)])
    .filter((found) => found.length);
  const box = targets[Math.floor(choice * targets.length)]?.getBoundingClientRect();
  return box
    ? [box.x + box.width / 2, box.y + box.height / 2]
    : [innerWidth * choice, innerHeight * kind];
}

test('random clicks and keys break nothing, and are all undone', async ({
  board,
  page,
  server,
}) => {
  test.setTimeout(INPUTS * 300);
  let state = SEED;
  const random = () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  };
  page.on('download', (download) => download.cancel().catch(() => {}));
  await server.start('--engine', `'${program('tests/fake-engine')}'`);
  await board.open(GAME);
  const [file = ''] = server.files();
  const id = /[0-9a-f]{16}/.exec(new URL(page.url()).hash)?.[0];
  const original = readFileSync(file, 'utf8');
  const saved = () => (server.files().includes(file) ? readFileSync(file, 'utf8') : '');
  const visit = (view: string) => page.evaluate(`location.hash = '#/${view}'`);
  const versions = new Set<string>();

  for (let input = 0; input < INPUTS; input++) {
    // Most of the time goes to the one game, and the rest to each other view in turn.
    if (input % 50 === 0) {
      const others = ['edit', 'learn', 'puzzles', 'games'];
      const views = ['play', 'analyse', 'play', 'analyse', 'review'].map((view) => `${view}/${id}`);
      await visit([...views, others[Math.floor(input / 300) % others.length]][(input / 50) % 6]);
    }
    const kind = random();
    if (kind < 0.45) await page.keyboard.press(KEYS[Math.floor(random() * KEYS.length)]);
    else {
      const [x, y] = await page.evaluate(aim, [random(), random()]);
      await page.mouse.click(x, y, { clickCount: kind < 0.85 ? 1 : 2 });
    }
    versions.add(saved());
  }
  expect(versions.size).toBeGreaterThan(INPUTS / 100);

  await visit('games');
  await expect(board.heading('Games')).toBeVisible();
  await visit(`analyse/${id}`);
  await expect(board.button('Restore it').or(board.button('Undo'))).toBeVisible();
  if (await board.button('Restore it').count()) await board.button('Restore it').click();
  while (await board.button('Undo').isEnabled()) await board.press(...Array(10).fill('u'));
  await expect.poll(saved).toBe(original);
});
