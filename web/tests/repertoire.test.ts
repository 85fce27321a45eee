// A repertoire, from its first line to the review of a game that left it.

import assert from 'node:assert/strict';
import { after, afterEach, before, it } from 'node:test';
import type { Browser } from 'playwright-core';
import { hurry, paste } from './support/games';
import { startSite, type Host } from './support/hosts';
import { launchBrowser, Visitor } from './support/visitor';

const TRAP = '1. 11-16 23-18 2. 16-20 24-19 3. 8-11';

let browser: Browser;
let host: Host;
let visitor: Visitor;

before(async () => {
  [browser, host] = await Promise.all([launchBrowser(), startSite()]);
  const manner = { size: 'phone', input: 'touch', audited: true } as const;
  visitor = await Visitor.arrive(browser, host.url, manner);
  await hurry(visitor);
});
afterEach(() => assert.deepEqual(visitor.faults.splice(0), []));
after(() => Promise.all([browser.close(), host.stop()]));

void it('starts from a line in Analyse, with the engine beside it', async () => {
  await visitor.press('Analyse');
  await paste(visitor, `${TRAP} *`);
  await visitor.press('Go to the end', 'Add to repertoire');
  await visitor.inspect('repertoire-add');
  await visitor.press('Start a repertoire for Black', 'Open it');
  await visitor.sees(/11-16 23-18 16-20 24-19 8-11/, '.grid');
  await visitor.sees(/White (should win|wins)/, '.engine');
  await visitor.inspect('repertoire');
});

void it('lists its unsound move and its holes, and mends them', async () => {
  await visitor.press('Find holes and unsound moves');
  await visitor.sees(/1 unsound move.*3\. 8-11 (loses|should lose).*\d+ holes/);
  await visitor.press(/8-11 (loses|should lose)/);
  assert.equal(await visitor.count('.arrow'), 2);
  await visitor.inspect('repertoire-flaws');
  await visitor.press(/^Play .* instead/, /^Add 22-18/);
  await visitor.sees(/No unsound moves/);
  await visitor.press('Back to the chart');
  await visitor.sees(/8-11\?.*22-18/, '.grid');
  await visitor.press('Find holes and unsound moves');
  assert.doesNotMatch(await visitor.text(), /8-11 (loses|should)|1\.\.\. 22-18 is/);
});

void it('loses no line that was added while the chart was open in Book', async () => {
  await visitor.press('Analyse', 'Go to the start');
  await visitor.play('11-16 21-17 9-13');
  await visitor.press('Add to repertoire', 'Add to My Black repertoire', 'Book');
  await visitor.play('25-21');
  await visitor.reload();
  await visitor.sees(/21-17 9-13 25-21/, '.grid');
  assert.equal(await visitor.page.locator('option', { hasText: 'Mine:' }).count(), 1);
});

void it('has Review say who left it first', async () => {
  await visitor.press('Analyse', 'Review', 'Black', 'Review this game');
  await visitor.sees(/You left your repertoire first, with 3\. 8-11; it has \d+-\d+/);
});

void it('opens one of the charts in a file', async () => {
  await visitor.press('Book', 'Open a chart');
  await visitor.upload(
    'Choose a file',
    'chart: Alley\nV1 | 1. 11-15\nchart: Bristol\nV1 | 1. 11-16',
  );
  await visitor.sees(/Choose among 2 charts/, 'dialog');
  await visitor.press(/Bristol/, 'Find holes and unsound moves', 'White');
  await visitor.sees(/No unsound moves [1-7] holes?/);
});
