/**
 * How soon marengo-web's page is usable, and how soon it draws a step or a click in a game of 300
 * turns. A time runs from the input event to the end of the first frame that shows its result.
 */
import type { Page } from '@playwright/test';
import { expect, longGame, onSite, test } from '../tests/web/fixtures';
import { movesOf } from '../tools/web/page/board/squares';

const TURNS = 300;
const SAMPLES = 30;

function report(name: string, times: number[]): void {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number): string =>
    `${sorted[Math.ceil(share * sorted.length) - 1]?.toFixed(0)} ms`.padStart(8);
  console.log(`${name.padEnd(36)} median${at(0.5)}   90%${at(0.9)}   worst${at(1)}`);
}

/** Has the page note when the first frame is drawn in which the selector matches. */
function watch(selector: string): void {
  let start = 0;
  for (const type of ['keydown', 'pointerup'])
    addEventListener(
      type,
      (event) => {
        start = event.timeStamp;
      },
      { capture: true, once: true },
    );
  const drawn = new Promise<number>((resolve) => {
    const observer = new MutationObserver(() => {
      if (!document.querySelector(selector)) return;
      observer.disconnect();
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = () => resolve(performance.now() - start);
      requestAnimationFrame(() => port2.postMessage(null));
    });
    observer.observe(document, { childList: true, attributes: true, subtree: true });
  });
  Object.assign(window, { drawn });
}

async function time(page: Page, selector: string, act: () => Promise<void>): Promise<number> {
  await page.evaluate(watch, selector);
  await act();
  return page.evaluate<number>('drawn');
}

test('the page', async ({ board, page, server }) => {
  test.setTimeout(0);
  const bytes = (await (await fetch(server.address)).arrayBuffer()).byteLength;
  if (!onSite) console.log(`The page is ${Math.round(bytes / 1000)} KB.`);
  const { pgn, move } = await longGame(server, TURNS);
  const [{ from, to } = { from: '', to: '' }] = movesOf([move]);
  await page.goto(server.url('games'));
  await page.evaluate(() => localStorage.setItem('v1:engine', 'false'));
  await page.addInitScript(watch, '.stage [data-unit]');

  const opening = async (address: string): Promise<number[]> => {
    const times = [];
    while (times.length < 10) {
      await page.goto('about:blank');
      await page.goto(address);
      times.push(await page.evaluate<number>('drawn'));
    }
    return times;
  };
  report('opening a new game', await opening(server.url()));
  await board.paste(pgn);
  await expect(board.turns).toHaveCount(TURNS);
  report(`opening ${TURNS} turns`, await opening(page.url()));

  for (const state of ['engine off', 'engine on']) {
    // The pause lets the engine get to work on the position before the next input.
    const pause = (): Promise<void> => page.waitForTimeout(300);
    const [steps, picks, moves, aimed]: number[][] = [[], [], [], []];
    for (let sample = 1; sample <= SAMPLES; sample++) {
      const current = `.turns > .turn:nth-of-type(${TURNS - sample})[aria-current]`;
      await pause();
      steps.push(await time(page, current, () => page.keyboard.press('ArrowLeft')));
    }
    await page.keyboard.press('End');
    for (let sample = 1; sample <= 2 * SAMPLES; sample++) {
      await pause();
      picks.push(await time(page, '.mark.step', () => board.click(from)));
      // A mouse rests on a square before it clicks, and a finger does not.
      const rests = sample % 2 === 0;
      if (rests) await board.point(to).then(pause);
      const moved = `[data-unit][data-square="${to}"]`;
      (rests ? aimed : moves).push(await time(page, moved, () => board.click(to)));
      await page.keyboard.press('u');
      await expect(board.turns).toHaveCount(TURNS);
    }
    report(`a step, ${state}`, steps);
    report(`a click on a unit, ${state}`, picks);
    report(`a move after pointing, ${state}`, aimed);
    report(`a move without, ${state}`, moves);
    await page.keyboard.press('l');
  }
});
