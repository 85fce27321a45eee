import assert from 'node:assert/strict';
import { CANALEJAS, paste } from '../support/games';
import type { Visitor } from '../support/visitor';

async function growTree(visitor: Visitor): Promise<void> {
  await paste(visitor, CANALEJAS);
  await visitor.sees(/Opinion/, '.engine');
  assert.equal(await visitor.count('.engine li'), 3);
  assert.equal(await visitor.count('.arrow.best'), 1);
  await visitor.press('Show the lines in full');
  const isCut = (line: Element): boolean =>
    line.scrollWidth > line.clientWidth || !line.clientWidth;
  assert.equal(await visitor.page.locator('.line span').last().evaluate(isCut), false);
  await visitor.inspect('engine-lines');
  await visitor.press('Show the lines in full');

  await visitor.press('Forward one move');
  await visitor.play('22-17');
  await visitor.press('Note');
  await visitor.fill('Comment', '<b>The quiet way</b>');
  await visitor.inspect('note');
  await visitor.press('Keep the note');
  await visitor.sees(/^1… 22-17 ?<b>The quiet way<\/b>$/, '.variation');
  await visitor.inspect('analyse');
  await visitor.press('Promote to the main line', 'Change a copy');
  await visitor.sees(/^1… 23-18/, '.variation');
  await visitor.press('Delete from this move on');
  assert.equal(await visitor.count('.variation'), 0);
  await visitor.press('Undo', 'Undo');
  await visitor.sees(/22-17/, '.variation');
}

async function review(visitor: Visitor): Promise<void> {
  await visitor.press('Review', 'Black');
  await visitor.inspect('review-side');
  await visitor.press('Review this game');
  await visitor.sees(/The lesson of this game is at 3\. 8-11.*You lost the game/);
  await visitor.sees(/8-11\?.*stroke/, '.moments');
  assert.ok((await visitor.count('.graph .fault')) > 0);
  await visitor.inspect('review');
  await visitor.press(/Show me/);
  await visitor.sees(/8-11\?\? The losing move\. It allows a stroke/, '.remark');
  assert.ok((await visitor.count('.arrow')) > 1);
  await visitor.inspect('review-cause');
  await visitor.press('stroke');
  await visitor.sees(/Forced play in which/, 'dialog');
  await visitor.press('Close', 'Find better');
  assert.equal(await visitor.count('.arrow'), 0);
  await visitor.play('8-11');
  await visitor.sees(/8-11 is the move of the game/);
  await visitor.play('7-11');
  await visitor.sees(/Not 7-11/);
  await visitor.inspect('review-try');
  await visitor.press('Show the better move');
  await visitor.sees(/should hold|keeps the game/, '.remark');
  await visitor.inspect('review-better');
  await visitor.press('Keep this line in the game', 'Back to the review', 'Drill my mistakes');
  await visitor.hears(/kept in Drill/);
  const said = (await visitor.sees(/The losing move\.[^.]*\./, '.moments'))[0];
  await visitor.press('Add the notes to the game', 'Moves');
  assert.ok((await visitor.text()).includes(said));
  await visitor.press('Undo');
  assert.equal(await visitor.count('.variation'), 2);
}

async function keepAndShare(visitor: Visitor): Promise<void> {
  await visitor.press('File', 'Save');
  await visitor.fill('Name', 'Club night');
  await visitor.press('Save');
  await visitor.inspect('games');
  await visitor.press('Share or print');
  await visitor.inspect('share');
  assert.match(
    await visitor.download('PDN file'),
    /1\. 11-16 23-18 \(1\.\.\. 22-17 \{<b>The quiet way/,
  );
  const link = await visitor.field('Link to these moves').inputValue();
  const shared = await visitor.fen();
  await visitor.press('Print');
  await visitor.page
    .frameLocator('iframe')
    .getByText('19-15')
    .first()
    .waitFor({ state: 'attached' });
  await visitor.press('Close', 'New board');
  await visitor.open(link);
  assert.equal(await visitor.fen(), shared);
}

async function setUp(visitor: Visitor): Promise<void> {
  await visitor.press('File', 'Set up a position', 'Empty board');
  await visitor.squares(10, 1, 1);
  await visitor.press('White man');
  await visitor.squares(18, 32, 32);
  await visitor.press('White');
  await visitor.inspect('set-up');
  await visitor.press('Analyse it');
  assert.equal(await visitor.fen(), 'W:W18:B10');
  await visitor.sees(/Black wins Exact/, '.engine');
  await visitor.press('Last move');
  await visitor.sees(/Black has the last move/);
  await visitor.inspect('last-move');
}

async function findCooks(visitor: Visitor): Promise<void> {
  await paste(visitor, '1. 11-16 23-18 2. 16-20 *');
  await visitor.press('Go to the end', 'Cooks', 'Find cooks for White');
  await visitor.inspect('cooks');
  const before = await visitor.fen();
  await visitor.press(/Catches about \d+ in 100/);
  assert.notEqual(await visitor.fen(), before);
  await visitor.press(/^The trap/);
  assert.equal(await visitor.count('[role=alert]'), 0);
  await visitor.press('Moves');
  await visitor.sees(/\? ?Played about \d+ times in 100/);
}

export async function analyse(visitor: Visitor): Promise<void> {
  await visitor.press('Analyse');
  for (const part of [growTree, review, keepAndShare, setUp, findCooks]) await part(visitor);
}
