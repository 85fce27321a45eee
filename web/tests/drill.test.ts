// What is sent to Drill is asked, and the card states that it keeps are those of a full replay.

import assert from 'node:assert/strict';
import { after, before, it } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import type { Browser } from 'playwright-core';
import { CANALEJAS, hurry, paste, START } from './support/games';
import { startServer, startSite, type Host } from './support/hosts';
import { storedRecords } from './support/records';
import { logSent, replayed } from './support/schedule';
import { launchBrowser, Visitor } from './support/visitor';

const DAY = 86_400;

let browser: Browser;
let hosts: Record<'under serve' | 'in the static site', Host>;

before(async () => {
  browser = await launchBrowser();
  hosts = { 'under serve': await startServer(), 'in the static site': await startSite() };
});
after(() => Promise.all([browser.close(), ...Object.values(hosts).map((host) => host.stop())]));

function arrive(host: keyof typeof hosts): Promise<Visitor> {
  return Visitor.arrive(browser, hosts[host].url, { size: 'desktop', input: 'mouse' });
}

/** Adds records to the profile in use, as another device's export would. */
async function importRecords(
  visitor: Visitor,
  device: string,
  kind: string,
  texts: string[],
): Promise<void> {
  const record = { saved: 1_700_000_000_000, earlier: '' };
  const records = [
    { ...record, kind: 'identity', id: device, text: '' },
    ...texts.map((text, index) => ({ ...record, kind, id: `${device} ${index}`, text })),
  ];
  const profiles = [{ name: 'Player', records }];
  await visitor.press(visitor.page.locator('a.profile'));
  await visitor.upload(
    'Import a file',
    JSON.stringify({ format: 'spearhit-data', version: 1, profiles }),
  );
  await visitor.choose('Player, in the file, is', 'The same person as Player here');
  await visitor.press('Import');
}

/** An opening move that is as sound as the one asked for stands in for the game's own. */
async function openOldMistake(visitor: Visitor): Promise<void> {
  const pdn = `[Event "A mistake in Club night"]\n[Drill "black"]\n[FEN "${START}"]\n1. 11-15 *\n`;
  await importRecords(visitor, 'release', 'mistake', [JSON.stringify({ version: 1, pdn })]);
  await visitor.press('Drill');
  await visitor.choose('What to drill', 'Mistakes from my games');
}

function history(device: number): string[] {
  return Array.from({ length: 300 }, (_, index) => {
    const time = 1_600_000_000 + index * DAY + device;
    return `${time} ${1 + ((index * index + device) % 4)} move pool B:W30:B${1 + (index % 23)}`;
  });
}

for (const host of ['under serve', 'in the static site'] as const) {
  void it(`keeps the states of a full replay as histories are joined, ${host}`, async () => {
    const visitor = await arrive(host);
    await importRecords(visitor, 'phone', 'review', history(0));
    assert.deepEqual(await logSent(visitor), replayed(history(0)));

    // The second card was last answered by a clock that is years ahead.
    const later = [...history(1), `4000000000 3 move pool ${START}`];
    await importRecords(visitor, 'tablet', 'review', later);
    await openOldMistake(visitor);
    await visitor.press('Practise ahead');
    await visitor.play('11-16');
    await visitor.sees(/Not 11-16\. The move is 11-15/);
    await visitor.press('Stop for now');
    await visitor.choose('What to drill', 'Puzzles');
    await visitor.press('Learn a new line', 'Hint', 'Show the move');
    await visitor.play((await visitor.sees(/Play (\d[\dx-]+)\./))[1] ?? '');
    await visitor.reload();

    const reviews = await storedRecords(visitor, 'review');
    assert.equal(reviews.length, 603);
    assert.deepEqual(await logSent(visitor), replayed(reviews));
    assert.deepEqual(visitor.faults, []);
  });
}

void it('asks a mistake each time that it is sent, and keeps it once', async () => {
  const visitor = await arrive('in the static site');
  await hurry(visitor);
  await visitor.press('Analyse');
  await paste(visitor, CANALEJAS);
  await visitor.press('Review', 'Black', 'Review this game');
  for (let times = 0; times < 2; times++) {
    await visitor.press('Drill my mistakes', 'Start');
    await visitor.play('8-11');
    await visitor.play((await visitor.sees(/Not 8-11\. The move is ([\d-]+)/))[1] ?? '');
    await visitor.press('Stop for now', 'White', 'Analyse');
    // Reviews are timed to the second.
    await setTimeout(1000);
  }
  assert.equal((await storedRecords(visitor, 'mistake')).length, 1);
});
