/** Play by post: pasted text is checked against the game, and copied text says it all. */
import { type Board, expect, kfen, PEOPLE, test } from './fixtures';

async function copy(board: Board, what: string) {
  await board.button('Copy and save').click();
  await board.button(what).click();
  await expect(board.notice).toContainText('Copied');
  await board.button('Close').click();
  return board.clipboard();
}

test('a turn’s number must be the game’s', async ({ board, page, server }) => {
  const refuse = async (text: string, reason: string | RegExp) => {
    await board.paste(text);
    await expect(board.notice).toContainText(reason);
  };
  await board.begin();
  await board.play('6I6J', 'pass');
  await refuse('4. pass', 'That is turn 4, but the game is at turn 2.');
  await refuse('Here is turn 6 for you:\n15K15J', 'That is turn 6');
  await refuse('2. pass 5. pass', 'goes on with turn 5');
  await refuse('2. 15K15J 16K16', /16K16/);
  await board.paste('2. pass');
  await expect(board.turns).toHaveCount(2);
  await refuse('2. pass', 'That is turn 2, which has been played, and the game is at turn 3.');
  await refuse('2. 15K15J,pass 3. pass', 'Turn 2 of the text is not the one that was played');
  await board.play('4H4J');
  await refuse('3. pass', 'has been begun here with 4H4J');
  await board.button('Type or paste a turn').click();
  await page.getByRole('textbox', { name: 'Actions' }).fill('3h-3i end');
  await board.press('Enter');
  await server.expectSaved('1. 6I6J,pass 2. pass 3. 4H4J,3H3I,pass *');

  await board.go('Analyse');
  await refuse('9. pass', 'That is turn 9, but the game is at turn 4.');
  await refuse('2. pass', 'is in the game already');
  await board.go('Games');
  await refuse('4. pass', 'That is turn 4 of a game');
  expect(server.files()).toHaveLength(1);
});

test('a turn is found in a letter, wherever the user is looking', async ({ board, server }) => {
  await board.open(`${PEOPLE}\n1. 6I6J,pass *`);
  const letters = [
    'Dear Ada,\n\nyour 6I6J was bold. I pass it back:\n\n2. 15K15J, 16k-16j, pass\n\nWe are 1-0 in games, see you at 7pm and/or later [Bea]\n--\nBea',
    'Hi South, turn 3: 4H4J pass — your move :)\n\nOn Monday, Bea wrote:\n> 2. 15K15J,16K16J,pass\n> Dear Ada',
    'Nice turn 3! After your turn 3 I play 15J15K and also 16J16K, pass. Skip lunch?',
    '1. 6I6J,pass 2. 15K15J,16K16J,pass 3. 4H4J,pass 4. 15J15K,16J16K,pass 5. pass *',
  ];
  for (const [index, letter] of letters.entries()) {
    await board.press('Home');
    await board.paste(letter);
    await expect(board.turns).toHaveCount(index + 2);
  }
  await server.expectSaved(letters.at(-1) ?? '');
  expect(server.files()).toHaveLength(1);

  await board.paste('1. 4H4J,pass 2. pass 3. pass *');
  await expect(board.turns).toHaveText([/4H4J/, /pass/, /pass/]);
});

test('the last turn is one’s own, and tells of a resignation', async ({ board, page, server }) => {
  await board.begin();
  await board.play('6I6J', 'pass');
  await board.paste('2. 15K15J,pass');
  await expect(board.turns).toHaveCount(2);
  await board.play('4H4J');
  await board.press('Home');
  expect(await copy(board, 'Last turn')).toBe('1. 6I6J,pass');
  await board.resign('North resigns');
  const resignation = await copy(board, 'Last turn');
  expect(resignation).toBe('1. 6I6J,pass {South wins by resignation} 0-1');

  await board.open(`[Event "The other end"]\n${PEOPLE}\n1. 6I6J,pass 2. 15K15J,pass *`);
  for (const text of [resignation, 'Well played. North resigns.', 'I resign!']) {
    await board.paste(text);
    await expect(board.heading('South wins by resignation')).toBeVisible();
    await board.press('u');
    await expect(board.heading('North to move')).toBeVisible();
  }

  await board.button('New game').click();
  await board.startGame(['The engine']);
  await board.play('6I6J', 'pass');
  await expect(board.turns).toHaveCount(2);
  expect(await copy(board, 'Last turn')).toBe('1. 6I6J,pass');
  await board.paste('3. pass 4. pass');
  await expect(board.notice).toHaveText('That is more than one turn.');
  await expect(page).toHaveURL(/#\/play\//);
  expect(server.files()).toHaveLength(3);
});

test('a copied position keeps its rules', async ({ board }) => {
  await board.open(
    `[HouseRules "networks=off"]\n[FEN "${kfen('I8H i23O', '')}"]\n\n1. 8H8I,pass *`,
  );
  await board.paste(await copy(board, 'Position'));
  await expect(board.turns).toHaveCount(0);
  await expect(board.heading('South to move')).toBeVisible();
});
