import assert from 'node:assert/strict';
import { paste } from '../support/games';
import type { Visitor } from '../support/visitor';

export async function lesson(visitor: Visitor): Promise<void> {
  await visitor.press('Play');
  await visitor.inspect('first-visit');
  await visitor.press('Teach me');
  await visitor.inspect('lesson');
  await visitor.play('11-15');
  await visitor.hears(/Black 11 to 15\. White to move/);

  await visitor.press('Next');
  await visitor.play('8-11');
  await visitor.sees(/8-11 is not legal: 14x23 is compulsory/);
  assert.equal(await visitor.count('.arrow.must'), 1);
  await visitor.inspect('refusal');
  await visitor.play('14x23');

  for (const move of ['18x11x20', '10x28', '26-31', '4x25', '22x31x24']) {
    await visitor.press('Next');
    if (move === '26-31') {
      await visitor.play('1-5');
      await visitor.sees(/makes no king/, '.message.plain');
      await visitor.press('Again');
    }
    await visitor.play(move);
    assert.equal(await visitor.count('.message.good'), 1, move);
  }
  assert.equal(await visitor.fen(), 'W:W:B24');
  await visitor.hears(/Black 22 to 31 to 24, taking 26 and 27\. Black wins/);
  await visitor.press('Play a game');
  assert.doesNotMatch(await visitor.text(), /Teach me/);
}

export async function board(visitor: Visitor): Promise<void> {
  await visitor.press('Analyse');
  await paste(visitor, 'B:W8,9,10,19:BK3');
  await visitor.type('3-7');
  await visitor.sees(/3-7 is not legal/);
  await visitor.squares(3, 5);
  await visitor.sees(/Which way\? A: 3x12x23x5 B: 3x14x5/);
  await visitor.inspect('route-choice');
  await visitor.press('B: 3x14x5');
  assert.equal(await visitor.fen(), 'W:W8,19:BK5');

  await visitor.press('File', 'New board');
  await visitor.type('11 - 15');
  await visitor.hears(/Black 11 to 15/);
  const heightOfSquareOne = async (): Promise<number> =>
    (await visitor.square(1).boundingBox())?.y ?? NaN;
  const before = await heightOfSquareOne();
  await visitor.press('Flip the board');
  assert.ok((await heightOfSquareOne()) < before - 200);
  await visitor.press('Flip the board');

  await visitor.press(visitor.page.locator('.profile'), 'High contrast', 'Larger');
  await visitor.choose('Names of the squares', 'Letters and ranks, a1 to h8');
  await visitor.press('Analyse');
  await visitor.sees(/f6-e5/, '.moves');
  await visitor.inspect('high-contrast');
  await visitor.press(visitor.page.locator('.profile'), 'Tournament', 'Large');
  await visitor.choose('Names of the squares', 'As the rule set has them');
}
