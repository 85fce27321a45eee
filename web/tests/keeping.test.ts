// Nothing that a player does in Analyse, Book or Endings is lost, doubled or altered.

import assert from 'node:assert/strict';
import { after, afterEach, before, beforeEach, it } from 'node:test';
import type { Browser } from 'playwright-core';
import { allowFaultySaves, mendSaves, setSaves } from './support/faulty_saves';
import { addNote, hurry, paste, saveAs } from './support/games';
import { startServer, type Host } from './support/hosts';
import { launchBrowser, Visitor } from './support/visitor';

const LOST_GAME = '1. 11-16 23-18 2. 16-20 24-19 3. 8-11 19-15 0-1';

let browser: Browser;
let host: Host;
let visitor: Visitor;

before(async () => (browser = await launchBrowser()));
after(() => browser.close());
beforeEach(async () => {
  host = await startServer();
  visitor = await Visitor.arrive(
    browser,
    host.url,
    { size: 'phone', input: 'touch' },
    allowFaultySaves,
  );
  await hurry(visitor);
});
afterEach(async () => {
  await Promise.all([visitor.page.context().close(), host.stop()]);
  assert.deepEqual(visitor.faults, []);
});

function mainLine(): Promise<string[]> {
  return visitor.page.locator('.moves > p:not(.variation) .move').allInnerTexts();
}

function chosenChart(): Promise<string | null> {
  return visitor.field('Chart').locator('option:checked').textContent();
}

void it('puts moves after the end of a finished game in a side line', async () => {
  await visitor.press('Analyse');
  await paste(visitor, LOST_GAME);
  const played = await mainLine();
  await visitor.press('Go to the end');
  await visitor.play('10x19 18-14');
  await visitor.sees(/^3… 19-15 ?4\. 10x19 ?18-14$/, '.variation');
  await visitor.press(
    'Go to the start',
    visitor.page.locator('.move', { hasText: '19-15' }).first(),
  );
  await visitor.play('10x19');
  assert.equal(await visitor.count('.variation'), 1);
  assert.deepEqual(await mainLine(), played);
});

void it('deletes the moves of a finished game only in a copy', async () => {
  await visitor.press('Analyse');
  await paste(visitor, LOST_GAME);
  await saveAs(visitor, 'As played');
  await visitor.press('Moves', 'Go to the end', 'Delete from this move on', 'Change a copy');
  assert.equal((await mainLine()).length, 5);
  await visitor.press('File', /As played/);
  assert.equal((await mainLine()).length, 6);
});

void it('keeps an unnamed board as a draft when a link is opened over it', async () => {
  await visitor.press('Analyse');
  await visitor.play('11-15');
  await addNote(visitor, 'Worth keeping');
  for (let times = 0; times < 2; times++)
    await visitor.open(`${host.url}#analyse?pdn=1.+9-13+22-18+*`);
  await visitor.reload();
  await visitor.sees(/9-13/, '.moves');
  await visitor.press('File');
  assert.equal(await visitor.count('.drafts li'), 2);
  await visitor.press(/^11-15/);
  await visitor.sees(/Worth keeping/, '.moves');
});

void it('offers to mend a mistyped move, or to open the game up to it', async () => {
  const mistyped = '1. 11-15 22-18 2. 15x22 25x18 3. 8-12 29-25 4. 4-8 25-22 5. 9-13 0-1';
  await visitor.press('Analyse');
  await paste(visitor, mistyped);
  await visitor.sees(/Line 1, move 3: 8-12 is not legal/, 'dialog [role=alert]');
  await visitor.inspect('repair');
  await visitor.press('Play 8-11 for 8-12 at move 3');
  await visitor.sees(/3\. 8-11.*5\. 9-13$/, '.moves');
  await paste(visitor, mistyped);
  await visitor.press('Open it up to move 3', 'Go to the end');
  await visitor.play('10-14');
  assert.equal((await mainLine()).at(-1), '3. 10-14');
});

void it('keeps Undo within a game', async () => {
  await visitor.press('Analyse');
  await paste(visitor, '1. 9-13 *');
  await visitor.play('11-15');
  await saveAs(visitor, 'Alpha');
  await paste(visitor, '1. 12-16 *');
  await visitor.play('10-14');
  await visitor.press('Undo');
  assert.equal(await visitor.button('Undo').getAttribute('aria-disabled'), 'true');
  await visitor.sees(/^1\. 12-16$/, '.moves');
  await visitor.press('File', /^Alpha/);
  await visitor.sees(/9-13.*11-15/, '.moves');
});

void it('updates one game through a reload and a double tap on Save', async () => {
  await visitor.press('Analyse');
  await visitor.play('11-15');
  await saveAs(visitor, 'Once');
  await visitor.reload();
  await visitor.play('22-18');
  await setSaves(visitor.page, 'slow');
  await visitor.press('File', 'Save');
  await visitor.doubleTap('Save');
  assert.equal(await visitor.count('.list li'), 1);
  await visitor.press(/^Once/);
  await visitor.sees(/11-15 ?22-18/, '.moves');
});

void it('keeps both versions when two tabs change a game unknown to each other', async () => {
  await visitor.press('Analyse');
  await visitor.play('11-15');
  const second = await visitor.secondTab(`${host.url}#analyse`);
  await setSaves(visitor.page, 'failing');
  await addNote(visitor, 'From the first');
  await addNote(second, 'From the second');
  await setSaves(visitor.page, 'unanswered');
  await second.press('File');
  await second.page.locator('.list li').nth(1).waitFor();
  await mendSaves(visitor.page);
  await visitor.sees(/From the first/, '.moves');
  await second.reload();
  assert.equal(await second.count('.list li'), 2);
  await second.press('Moves');
  await second.sees(/From the second/, '.moves');
});

void it('makes one copy of a chart for a double tap, and renames it', async () => {
  await visitor.press('Book');
  await visitor.choose('Chart', 'Special');
  await setSaves(visitor.page, 'slow');
  await visitor.doubleTap('Copy to edit');
  await visitor.press('Rename');
  await visitor.fill('Name', 'My kings');
  await visitor.press('Rename');
  await visitor.reload();
  const charts = await visitor.field('Chart').locator('option').allTextContents();
  assert.deepEqual(
    charts.filter((name) => name.startsWith('Mine')),
    ['Mine: My kings'],
  );
  assert.equal(await chosenChart(), 'Mine: My kings');
});

void it("tries a chart's save again, though the chart is changed and the page reloaded", async () => {
  await visitor.press('Book', 'New chart');
  await visitor.fill('Name', 'Shaky');
  await visitor.press('Create');
  await setSaves(visitor.page, 'failing');
  await visitor.play('11-16 24-20');
  await visitor.sees(/Not saved yet/, '.unsaved');
  await visitor.choose('Chart', 'Bristol');
  await visitor.reload();
  await mendSaves(visitor.page);
  const second = await visitor.secondTab(`${host.url}#book`);
  await second.choose('Chart', 'Mine: Shaky');
  await second.sees(/11-16 24-20/, '.grid');
});

void it('finds a variation, corrects its refuted verdict, and keeps the place', async () => {
  await visitor.press('Book', 'Find');
  await visitor.fill('Name or player', 'bris 182');
  await visitor.inspect('find');
  await visitor.press('Bristol V182', 'Forward one move');
  const fen = await visitor.fen();
  await visitor.reload();
  assert.deepEqual([await chosenChart(), await visitor.fen()], ['Bristol', fen]);
  await visitor.sees(/V182 ends: Even Refuted .* better is 7-11/);
  await visitor.sees(/verdict is refuted\. In truth White wins\./, '.actions');
  const [grid, cell] = await Promise.all(
    ['.grid', '.cell .here'].map((css) => visitor.page.locator(css).boundingBox()),
  );
  assert.ok(
    grid && cell && cell.y > grid.y && cell.y < grid.y + grid.height,
    'The move is out of view.',
  );
  await visitor.inspect('refuted');
  await visitor.press('V182');
  assert.notEqual(await visitor.fen(), fen);
  await visitor.press('Share or print', 'Print');
  await visitor.page
    .frameLocator('iframe')
    .getByText('Even [refuted]')
    .first()
    .waitFor({ state: 'attached' });
  await visitor.press('Close', 'See why');
  assert.equal(await visitor.fen(), 'B:W20,21,28,29,30,32:B4,6,7,8,14');
  await visitor.press('Forward one move');
  await visitor.sees(/7-11/, '.move[aria-current=true]');
});

void it('grades a move that was being judged when Endings was left, and keeps it over a reload', async () => {
  await visitor.press('Endings', 'Lone king', "The book's position");
  await visitor.play('21-14');
  await visitor.press('Restart');
  await visitor.page.route('**/page/judge', () => undefined, { times: 1 });
  await visitor.squares(21);
  await visitor.touch(visitor.square(17));
  await visitor.page.locator('.board[data-fen^=W]').waitFor();
  assert.equal(await visitor.count('.message'), 0);
  await visitor.press('Book', 'Endings');
  await visitor.sees(/21-17 gives in sooner than/);
  await visitor.reload();
  await visitor.sees(/White wins.*21-17 gives in sooner than/);
});

void it('keeps to the method just taught for as long as the player does', async () => {
  await visitor.press('Endings', 'New method', 'Go to the end', 'Try it yourself');
  await visitor.play('31-26 26-19');
  await visitor.sees(
    /26-19 is the method\. White takes one half.*21-14 31-26 2\. 14-32 26-19 3\. 32-5/,
  );
  await visitor.inspect('try-method');
  await visitor.play('22-18');
  await visitor.sees(/The method plays 22-15/);
});

void it("has the player's side at the bottom on every screen", async () => {
  const blackIsBelow = async (): Promise<boolean> => {
    const [one, last] = await Promise.all(
      [1, 32].map((each) => visitor.square(each).boundingBox()),
    );
    return (one?.y ?? NaN) > (last?.y ?? NaN);
  };
  await visitor.press('Book');
  assert.equal(await blackIsBelow(), true);
  await visitor.press('Play', 'White');
  for (const screen of ['Analyse', 'Book']) {
    await visitor.press(screen);
    await visitor.reload();
    assert.equal(await blackIsBelow(), false, screen);
  }
});

void it('sounds each move, unless told not to', async () => {
  const sounds = await visitor.page.evaluateHandle(() => {
    const heard = { count: 0 };
    OscillatorNode.prototype.start = () => heard.count++;
    OscillatorNode.prototype.stop = () => undefined;
    return heard;
  });
  await visitor.press('Analyse');
  await visitor.play('11-15');
  await visitor.press(visitor.page.locator('.profile'), 'Sound of the moves', 'Analyse');
  await visitor.play('22-18');
  assert.deepEqual(await sounds.jsonValue(), { count: 1 });
});

void it('uses the chosen square names in print, in terms and in refusals', async () => {
  await visitor.press(visitor.page.locator('.profile'));
  await visitor.choose('Names of the squares', 'Letters and ranks, a1 to h8');
  await visitor.press('Book');
  await visitor.choose('Chart', 'Special');
  await visitor.press('Forward one move', 'Forward one move');
  await visitor.sees(/only squares d6 and c5/);
  await visitor.press('double line');
  await visitor.sees(/from b8 to h2/, 'dialog p');
  await visitor.press('Close');
  await visitor.choose('Chart', 'General Cooks');
  await visitor.type('f6-d4');
  await visitor.sees(/f6-d4 is not legal/);
  await visitor.press('Share or print', 'Print');
  await visitor.page
    .frameLocator('iframe')
    .getByText('f6-g5', { exact: true })
    .first()
    .waitFor({ state: 'attached' });
  await visitor.press('Close', 'Analyse');
  await paste(visitor, '1. 11-15 {Won 3-2; 22-18 takes the man on 15.} *');
  await visitor.press('Moves');
  await visitor.sees(/Won 3-2; c3-d4 takes the man on e5\./, '.moves');
});
