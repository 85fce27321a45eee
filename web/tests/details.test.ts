// What the tours pass by: dragging, animation, the clock, and rarer turns of a game or a drill.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, it } from 'node:test';
import type { Browser, Request, Route } from 'playwright-core';
import { hurry, paste, START } from './support/games';
import { setting, startServer, type Host } from './support/hosts';
import { launchBrowser, Visitor } from './support/visitor';

let browser: Browser;
let host: Host;
let visitor: Visitor;

before(async () => {
  [browser, host] = await Promise.all([launchBrowser(), startServer()]);
  visitor = await Visitor.arrive(browser, host.url, { size: 'desktop', input: 'mouse' });
  await hurry(visitor);
});
after(() => Promise.all([browser.close(), host.stop()]));

async function drag(from: number, to: number): Promise<void> {
  await visitor.square(from).hover();
  await visitor.page.mouse.down();
  await visitor.square(to).hover({ force: true });
  await visitor.page.mouse.up();
  await visitor.settle();
}

void it('takes a dragged move, and puts back a piece that is dropped where it cannot go', async () => {
  await visitor.press('Analyse');
  await drag(11, 19);
  await visitor.sees(/11-19 is not legal/);
  assert.equal(await visitor.fen(), START);
  await drag(11, 15);
  await visitor.hears(/Black 11 to 15/);
  await paste(visitor, 'B:W15,16,31:B2,18');
  await drag(18, 11);
  await drag(11, 20);
  assert.equal(await visitor.fen(), 'W:W31:B2,20');
});

void it("takes a screen reader's clicks, which have no pointer", async () => {
  await visitor.reload();
  for (const name of ['31, White man', '27, empty'])
    await visitor.page.getByRole('button', { name }).dispatchEvent('click');
  await visitor.settle();
  await visitor.hears(/White man picked up\. Moves: 31-26, 31-27\. White 31 to 27/);
});

void it('animates a capture jump by jump, fading each piece as it is jumped', async () => {
  await paste(visitor, 'B:W15,16,31:B2,18');
  await visitor.page.emulateMedia({ reducedMotion: 'no-preference' });
  const frames = await visitor.page.evaluateHandle(() => {
    const seen = new Set<string>();
    new MutationObserver(() => {
      const place = document.querySelector('.flying')?.parentElement?.getAttribute('transform');
      if (place) seen.add(`${place} over ${document.querySelectorAll('.jumped').length}`);
    }).observe(document.body, { subtree: true, childList: true });
    return seen;
  });
  await visitor.type('18x20');
  assert.deepEqual(await frames.evaluate((seen) => [...seen]), [
    'translate(250 550) over 1',
    'translate(50 350) over 2',
  ]);
  await visitor.page.emulateMedia({ reducedMotion: 'reduce' });
});

void it('does not count another sound move against the pupil', async () => {
  await visitor.press('Book', 'Open a chart');
  await visitor.fill(
    'Or paste PDN, a FEN or a chart',
    'chart: Quiet\nV1 | 1. 11-15 22-18 2. 15x22 25x18 | Draw',
  );
  await visitor.press('Open', 'Drill this chart', 'Black', 'Learn a new line', 'From memory');
  await visitor.play('11-16');
  await visitor.sees(/11-16 is as sound\. This line goes on with 11-15/);
  await visitor.press('Stop for now');
  assert.equal(await visitor.button('Mistakes only').getAttribute('aria-disabled'), 'true');
});

void it('does not read the drill history, even when another tab adds to it', async () => {
  const second = new Visitor(await visitor.page.context().newPage(), visitor.manner);
  await second.open(`${host.url}#book`);
  await second.choose('Chart', 'Mine: Quiet');
  let reads = 0;
  const count = (request: Request): number =>
    (reads += Number(
      /store\/read/.test(request.url()) && /"review"}$/.test(request.postData() ?? ''),
    ));
  visitor.page.on('request', count);
  await visitor.press('White', 'Learn a new line', 'From memory');
  await visitor.press('Hint');
  await visitor.play('22-18');
  await visitor.press('Stop for now', 'Both');
  await visitor.sees(/Mistakes only \(1\)/);

  await visitor.press(/Mistakes only/);
  await second.press('Drill this chart', 'Black', 'Practise ahead', 'Hint');
  await second.play('11-15');
  await second.page.close();
  await visitor.press('Stop for now');
  await visitor.sees(/Mistakes only \(2\)/);
  visitor.page.off('request', count);
  assert.equal(reads, 0);
});

void it('lets an unfinished capture stand, and records it as a set-up', async () => {
  await visitor.press('Play', 'Two people', 'Allow the huff', 'Start the game');
  await visitor.play('11-16 23-18 16-20 24-19 8-11 19-15 10x19 18-14 9x18 22x15');
  await visitor.press('End my move here', 'Let it stand');
  const standing = 'B:W15,21,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,11,12,19,20';
  assert.equal(await visitor.fen(), standing);
  await visitor.press(visitor.page.locator('main').getByRole('button', { name: 'Analyse' }));
  await visitor.sees(/9x18 ?set-up/, '.moves');
  assert.equal(await visitor.fen(), standing);
  await visitor.press('Play', 'New game', 'Start again');
});

void it('opens a link that the first release made', async () => {
  await visitor.open(`${host.url}#analyse?pdn=1.+9-13+22-18+*&at=1`);
  await visitor.sees(/1\. 9-13 ?22-18/, '.moves');
  assert.match((await visitor.fen()) ?? '', /^W:.*,12,13$/);
});

void it('opens a link whose question marks are no longer escaped', async () => {
  await visitor.open(`${host.url}#analyse?pdn=1.+9-14?+22-17+*&at=2`);
  await visitor.sees(/1\. 9-14\? ?22-17/, '.moves');
});

void it('does not save a new board over the game that was open before', async () => {
  await visitor.press('File', 'Save');
  await visitor.fill('Name', 'Precious');
  await visitor.press('Save', 'New board', 'File', /Precious/, 'File', 'Save', 'Save');
  await visitor.press(/Precious/);
  await visitor.sees(/22-17/, '.moves');
});

void it('lists a game that came damaged in an imported file', async () => {
  const game = { kind: 'game', id: 'bad', saved: 1, earlier: '', text: '{"title":{},"pdn":7}' };
  const profiles = [{ name: 'Player', records: [game] }];
  await visitor.press(visitor.page.locator('.profile'));
  await visitor.upload(
    'Import a file',
    JSON.stringify({ format: 'spearhit-data', version: 1, profiles }),
  );
  await visitor.choose('Player, in the file, is', 'The same person as Player here');
  await visitor.press('Import', 'Analyse', 'File');
  await visitor.sees(/Untitled/, '.list');
});

/** Starts something, and does something else before the page's request to `path` is answered. */
async function interrupt(
  path: string,
  start: () => Promise<void>,
  meanwhile: () => Promise<void>,
): Promise<void> {
  let hold: (route: Route) => void;
  const held = new Promise<Route>((resolve) => (hold = resolve));
  await visitor.page.route(`**/api/${path}`, (route) => hold(route), { times: 1 });
  await start();
  const route = await held;
  await meanwhile();
  await route.continue();
  await visitor.settle();
}

async function enterMove(move: string): Promise<void> {
  await visitor.fill('Type a move', move);
  await visitor.page.keyboard.press('Enter');
}

void it('keeps the earlier grades when a move is taken back before it has its own', async () => {
  await visitor.press('Endings', 'Lone king', "The book's position");
  await visitor.type('21-14');
  const before = await visitor.fen();
  await visitor.press('Hint');
  const [, move = ''] = await visitor.sees(/Hint: ([\dx-]+)/);
  await interrupt(
    'page/judge',
    () => enterMove(move),
    async () => {
      await visitor.page.locator('.board[data-fen^=W]').waitFor();
      await visitor.touch(visitor.button('Take back'));
    },
  );
  assert.equal(await visitor.fen(), before);
  await visitor.press('Take back');
  assert.equal(await visitor.fen(), 'B:WK2,K22,K31:BK21');
});

void it("imports the manual's example of an export file", async () => {
  const page = readFileSync(join(setting('SAMPLES'), '../../../docs/user-data.md'), 'utf8');
  await visitor.press(visitor.page.locator('.profile'));
  await visitor.upload('Import a file', /```json([^`]*)/.exec(page)?.[1] ?? '');
  await visitor.press('Import');
  await visitor.sees(/Imported 1 new profile, 2 new records/);
});

void it('calls time after five minutes, and gives the game away a minute later', async () => {
  const { page } = visitor;
  await page.clock.install();
  await visitor.press('Play', 'Two people', "Time each move by the book's rule", 'Start the game');
  await page.clock.fastForward('05:00');
  await page.getByText('Time! Move within').waitFor();
  await visitor.press('Pause');
  await page.clock.fastForward('10:00');
  await visitor.press('Resume');
  await visitor.sees(/Time! Move within/);
  await page.clock.fastForward('01:00');
  await page.locator('.message', { hasText: 'White wins: Player ran out of time' }).waitFor();
});
