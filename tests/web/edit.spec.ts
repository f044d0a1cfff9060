/** The position editor. */
import { expect, test } from './fixtures';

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
  await expect(status).toHaveText(/a troop stands on an enemy arsenal/);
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
