/** The position editor. */
import { expect, kfen, test } from './fixtures';

test('a position is built from nothing, and then analysed and played', async ({
  board,
  page,
  server,
}) => {
  const put = async (tool: string, square: string) => {
    await board.button(tool).click();
    await board.click(square);
  };
  const status = page.getByRole('status');
  await page.goto(server.url('edit'));
  await expect(status).toHaveText('The position is legal.');
  await board.button('Everything').click();
  await put('North’s arsenal', '1A');
  await put('North’s cavalry', '5A');
  await put('South’s infantry', '25P');
  await expect(status).toHaveText('South has no arsenal, and so has already lost.');
  await expect(board.button('Analyse')).toBeDisabled();
  await put('South’s arsenal', '25T');
  await expect(status).toHaveText('The position is legal.');

  await board.button('Mountain').click();
  await board.drag('3A', '3C');
  await expect(page.locator('.stage .highland')).toHaveCount(3);
  await expect(board.unit('5A').locator('.offline')).toHaveCount(1);
  await board.button('Undo').click();
  await expect(page.locator('.stage .offline')).toHaveCount(0);
  await put('North’s infantry', '25T');
  await expect(status).toHaveText(/^On 25T, a troop stands on an enemy arsenal/);
  await put('Erase', '25T');
  await put('Fortress', '5A');
  await board.button('Move a unit').click();
  await board.drag('25P', '25Q');
  await board.button('South').click();

  await page.reload();
  await board.button('Copy KFEN').click();
  await expect.poll(() => board.clipboard()).toMatch(/^A___\[C\]_+\/.*_i\/.*_a\/S\/M\//);
  await board.button('Analyse').click();
  await expect(board.heading('South to move')).toBeVisible();
  await board.go('Edit');
  await expect(board.heading('Edit a position')).toBeVisible();
  await board.button('Play from here').click();
  await board.startGame([]);
  await board.play('25Q25R', 'pass');
  await expect(board.turns).toHaveCount(2);
});

test('a quick stroke leaves no gap, and is one step of the history', async ({
  board,
  page,
  server,
}) => {
  const mountains = page.locator('.stage .highland');
  await page.goto(server.url('edit'));
  await board.button('Everything').click();
  await board.button('Mountain').click();
  await board.point('2B');
  await page.mouse.down();
  await board.point('21B');
  await board.point('11L');
  await page.mouse.up();
  await expect(mountains).toHaveCount(30);
  await board.press('u');
  await expect(mountains).toHaveCount(0);
  await board.press('r');
  await expect(mountains).toHaveCount(30);
});

test('a map outlasts other views, a reload and its tab', async ({
  board,
  page,
  context,
  server,
}) => {
  const mountains = page.locator('.stage .highland');
  await page.goto(server.url('edit'));
  await board.button('Everything').click();
  await board.button('Mountain').click();
  await board.click('3C', '5C');
  await board.go('Play');
  await expect(board.heading('Your turn')).toBeVisible();
  await board.go('Edit');
  await expect(mountains).toHaveCount(2);
  await board.button('Start from the position last shown').click();
  await expect(board.unit('6I')).toHaveCount(1);

  await page.reload();
  await board.button('Undo').click();
  await expect(mountains).toHaveCount(2);
  await page.reload();
  await expect(mountains).toHaveCount(2);
  const other = await context.newPage();
  await other.goto(server.url('edit'));
  await expect(other.locator('.stage .highland')).toHaveCount(2);
});

test('an owed retreat and the turn’s number are kept, or their loss is told', async ({
  board,
  page,
}) => {
  await board.open(`[FEN "${kfen('C15H i14K r3S')}"]\n\n1. 15H15J,x14K *`);
  await board.go('Edit');
  await expect(board.marks('retreat')).toHaveAttribute('data-square', '14K');
  await board.drag('14K', '15L');
  await board.button('Copy KFEN').click();
  await expect.poll(() => board.clipboard()).toMatch(/\/S\/M\/\[\]\/2\/\[11,14\]$/);
  await board.button('North').click();
  await expect(board.notice).toHaveText('The retreat from 15L is no longer owed.');
  await board.press('u');
  await expect(page.getByRole('combobox', { name: 'Retreat owed' })).not.toHaveValue('0');
});

test('a pasted position stays in the editor', async ({ board, page, server }) => {
  await page.goto(server.url('edit'));
  await expect(board.unit('6I')).toHaveCount(1);
  await board.paste(`[Rules "debord"]\n[FEN "${kfen('C15H i14K r3S')}"]\n\n*`);
  await expect(page.locator('.stage [data-unit]')).toHaveCount(3);
  await board.paste(kfen('C15H i14K'));
  await expect(page.locator('.stage [data-unit]')).toHaveCount(2);
  await expect(page.getByRole('combobox', { name: 'Rules' }).locator(':checked')).toHaveText(
    'debord',
  );
  await board.press('u', 'u');
  await expect(board.unit('6I')).toHaveCount(1);
  expect(server.files()).toEqual([]);
});
