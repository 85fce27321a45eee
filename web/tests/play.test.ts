// Nothing that a player does in a game is lost, doubled or altered.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, afterEach, before, beforeEach, it } from 'node:test';
import type { Browser, Route } from 'playwright-core';
import { allowFaultySaves, setSaves } from './support/faulty_saves';
import { hurry, START } from './support/games';
import { setting, startServer } from './support/hosts';
import { storedRecords } from './support/records';
import { launchBrowser, Visitor } from './support/visitor';

const MANNER = { size: 'phone', input: 'touch' } as const;

let browser: Browser;
let host: Awaited<ReturnType<typeof startServer>>;
let visitor: Visitor;

before(async () => void (browser = await launchBrowser()));
after(() => browser.close());
beforeEach(async () => {
  host = await startServer();
  visitor = await Visitor.arrive(browser, host.url, MANNER);
  await hurry(visitor);
  await visitor.press('Play', 'I know them');
});
afterEach(async () => {
  await Promise.all([visitor.page.context().close(), host.stop()]);
  assert.deepEqual(visitor.faults, []);
});

function sheet(of = visitor): Promise<string> {
  return of.text('.score-sheet');
}

/** Holds back the requests to a route until the function that it gives is called. */
async function hold(route: string): Promise<{ reached: Promise<unknown>; release: () => void }> {
  const pattern = `**/api/${route}`;
  let release!: () => void;
  const released = new Promise<void>((resolve) => (release = resolve));
  await visitor.page.route(pattern, async (request: Route) => {
    await released;
    await request.continue().catch(() => undefined);
  });
  return { reached: visitor.page.waitForRequest(pattern), release };
}

async function importGame(match: object): Promise<void> {
  const record = {
    kind: 'session',
    id: 'play',
    saved: 5,
    earlier: '',
    text: JSON.stringify({ version: 1, match }),
  };
  await importFile(
    JSON.stringify({
      format: 'spearhit-data',
      version: 1,
      profiles: [{ name: 'Ann', records: [record] }],
    }),
  );
}

async function importFile(file: string): Promise<void> {
  await visitor.press(visitor.page.locator('a.profile'));
  await visitor.upload('Import a file', file);
  await visitor.press('Import');
  await Promise.all([visitor.page.waitForEvent('load'), visitor.touch(visitor.button(/^Ann/))]);
  await visitor.settle();
  await visitor.press('Play');
}

void it('catches up with another tab, and never overwrites its moves', async () => {
  await visitor.press('Two people', 'Start the game');
  // This tab hears nothing from the other, as when a phone has put it to sleep.
  await visitor.page.addInitScript(
    () => (BroadcastChannel.prototype.addEventListener = () => undefined),
  );
  await visitor.reload();
  const other = new Visitor(await visitor.page.context().newPage(), MANNER);
  await other.open(host.url);
  await other.play('11-15 24-20');
  await visitor.play('9-13');
  assert.equal(await sheet(), '1. 11-15 24-20');
  await visitor.play('8-11');
  await other.page.getByText('White to move', { exact: true }).waitFor();
  assert.equal(await sheet(other), '1. 11-15 24-20 2. 8-11');
  assert.equal((await storedRecords(visitor, 'play')).length, 1);
});

for (const saves of ['sound', 'slow'] as const)
  void it(`takes a double tap as one, and a draw only from both players, with ${saves} saves`, async () => {
    await allowFaultySaves(visitor.page.context());
    await setSaves(visitor.page, saves);
    await visitor.reload();
    await visitor.press('Two people', 'Allow the huff');
    await visitor.choose('Length', 'A match of 4 games');
    await visitor.doubleTap('Start the game');
    await visitor.play('11-15 22-18 9-13');
    await visitor.doubleTap('Huff 15');
    assert.equal(await sheet(), '1. 11-15 22-18 2. 9-13 (15 huffed)');
    await visitor.doubleTap('Offer a draw');
    await visitor.sees(/Guest offers a draw\. Player chooses/);
    await visitor.inspect('draw-offer');
    await visitor.press('Play on', 'Resign', 'Resign');
    await visitor.doubleTap('Next game');
    await visitor.sees(/Guest 0 Player 1 .*Game 2 of 4/);
    assert.equal((await storedRecords(visitor, 'game')).length, 1);
    assert.equal((await storedRecords(visitor, 'play')).length, 1);
  });

void it('shows no move that it could not store, and makes it once when it can', async () => {
  await allowFaultySaves(visitor.page.context());
  await visitor.reload();
  await visitor.press('Two people', 'Start the game');
  await setSaves(visitor.page, 'failing');
  await visitor.play('11-15');
  await visitor.sees(/The disk is full/);
  assert.equal(await visitor.fen(), START);
  await setSaves(visitor.page, 'sound');
  await visitor.play('11-15');
  await visitor.reload();
  assert.equal(await sheet(), '1. 11-15');
});

void it('keeps a missed capture over a reload, and in a record that can be taken back', async () => {
  await visitor.press('Two people', 'Allow the huff', 'Start the game');
  await visitor.play('11-15 22-18');
  const before = await visitor.fen();
  await visitor.play('9-13');
  await visitor.reload();
  await visitor.press('Compel it');
  await visitor.reload();
  await visitor.play('9-13');
  await visitor.sees(/15x22 is compulsory/);
  await visitor.press('Take back');
  await visitor.play('22-18 9-13');
  await visitor.press('Let it stand');
  await visitor.play('18x11');
  assert.equal(await sheet(), '1. 11-15 22-18 2. 9-13 (missed a capture) 18x11');
  await visitor.press('Take back', 'Take back');
  assert.equal(await visitor.fen(), before);
});

const TWO_PEOPLE = {
  against: 'person',
  rules: 'pool',
  names: ['Ann', 'Bea'],
  games: 1,
  huff: true,
};

function matchFrom(fen: string, ...moves: string[]): object {
  return {
    setup: TWO_PEOPLE,
    earlier: [],
    line: { rules: 'pool', fen, moves },
    firstPlays: 'black',
    results: [],
  };
}

void it('runs the 13-count on through a missed capture', async () => {
  await importGame(matchFrom('B:WK4,K8,K29:BK1', '1-5', '8-3', '5-1', '3-10'));
  await visitor.play('1-5');
  await visitor.press('Let it stand');
  await visitor.sees(/Count 3 of 13/);
});

void it('moves the king that was touched, whatever the squares are called', async () => {
  await importGame(matchFrom('B:W18,32:BK3,14,K30'));
  await visitor.press(visitor.page.locator('a.profile'));
  await visitor.choose('Names of the squares', 'Jamaican');
  await visitor.press('Play');
  await visitor.play('3-8');
  assert.equal(await visitor.fen(), 'W:W18,32:BK8,14,K30');
});

void it('opens the match that the first release saved, with its huffs and its score', async () => {
  await importFile(readFileSync(join(setting('SAMPLES'), 'game-in-progress-1.json'), 'utf8'));
  await visitor.reload();
  await visitor.sees(/Bea 1 Ann 0 .*Game 2 of 4/);
  assert.equal(await sheet(), '1. 11-15 22-18 2. 9-13 (15 huffed) 24-20 3. 10-14');
  await visitor.play('18x9');
  assert.equal((await storedRecords(visitor, 'play')).length, 1);
});

void it("takes back one's own last move as the engine replies", async () => {
  await visitor.play('9-13');
  const [fen, moves] = [await visitor.fen(), await sheet()];
  const search = await hold('choose');
  // The engine's reply is left to chance, and may have made 13x22 compulsory.
  const [from, to] = moves.includes('22-17') ? [13, 22] : [5, 9];
  await visitor.squares(from);
  await visitor.touch(visitor.square(to));
  await search.reached;
  const save = await hold('store/commit');
  search.release();
  await save.reached;
  await visitor.touch(visitor.button('Take back'));
  save.release();
  await visitor.settle();
  assert.deepEqual([await visitor.fen(), await sheet()], [fen, moves]);
});

void it('saves one game, though it was resigned, taken back and finished', async () => {
  await visitor.press('Two people', 'Start the game');
  await visitor.play('11-15');
  await visitor.press('Resign', 'Resign', 'Take back');
  assert.deepEqual(await storedRecords(visitor, 'game'), []);
  await visitor.play('24-20');
  await visitor.press('Resign', 'Resign');
  await visitor.reload();
  const games = await storedRecords(visitor, 'game');
  assert.equal(games.length, 1);
  assert.match(games[0] ?? '', /0-1.*11-15 24-20/);
});

void it('runs the clock on over a reload and on another screen', async () => {
  const { clock } = visitor.page;
  await clock.install();
  await visitor.press('Two people', "Time each move by the book's rule", 'Start the game');
  await clock.fastForward('02:00');
  await visitor.reload();
  await visitor.sees(/Time is called in (3:00|2:\d\d)/);
  await visitor.press('Endings');
  await clock.fastForward('04:00');
  await visitor.press('Play');
  await visitor.sees(/White wins: Player ran out of time/);
});

void it("asks again for the engine's move when the server has been restarted", async () => {
  await visitor.page.route(
    '**/api/choose',
    async (request) => {
      await host.restart();
      await request.abort();
    },
    { times: 1 },
  );
  await visitor.play('11-15');
  await visitor.page.getByText('Black to move', { exact: true }).waitFor();
  assert.match(await sheet(), /^1\. 11-15 2\d-\d\d$/);
});

void it('shows both games after an import of the same player from another device', async () => {
  await visitor.play('11-15');
  const file = readFileSync(join(setting('SAMPLES'), 'game-in-progress-1.json'), 'utf8');
  await visitor.press(visitor.page.locator('a.profile'));
  await visitor.upload('Import a file', file.replace('"name":"Ann"', '"name":"Player"'));
  await visitor.press('Import');
  await visitor.press('Play');
  assert.match(await sheet(), /^1\. 11-15 2\d-\d\d$/);
  await visitor.press(/^Ann v Bea/);
  await visitor.sees(/15 huffed.*Your other games Player v Spearhit/);
});

void it('keeps an unfinished game for later, and lists it', async () => {
  await visitor.play('11-15');
  const fen = await visitor.fen();
  await visitor.press('New game', 'Keep it for later');
  assert.equal(await visitor.fen(), START);
  await visitor.play('9-13');
  await visitor.press(/^Player v Spearhit/);
  assert.equal(await visitor.fen(), fen);
});
