// The table of openings, and a game from one of them.

import assert from 'node:assert/strict';
import { after, afterEach, before, it } from 'node:test';
import type { Browser } from 'playwright-core';
import { hurry } from './support/games';
import { startServer, type Host } from './support/hosts';
import { launchBrowser, Visitor } from './support/visitor';

let browser: Browser;
let host: Host;
let visitor: Visitor;

before(async () => {
  [browser, host] = await Promise.all([launchBrowser(), startServer()]);
  const manner = { size: 'phone', input: 'touch', audited: true } as const;
  visitor = await Visitor.arrive(browser, host.url, manner);
  await hurry(visitor);
});
afterEach(() => assert.deepEqual(visitor.faults.splice(0), []));
after(() => Promise.all([browser.close(), host.stop()]));

void it('rates each move, with the best first, and keeps its place', async () => {
  await visitor.press('Book', 'Table of openings');
  await visitor.play('11-16 24-20');
  await visitor.sees(/1\. 11-16 24-20.*About level/s);
  const rows = await visitor.page.locator('.list .item').allInnerTexts();
  assert.equal(rows.length, 7);
  assert.match(rows.at(-1) ?? '', /^10-15 · White \+.*Reply 20x/s);
  assert.match(rows.join(), /16-19[^·]*·[^·]*Leads to[^·]*Bristol/);
  await visitor.inspect('openings');
  await visitor.reload();
  await visitor.sees(/1\. 11-16 24-20/);
});

void it('plays an opening of three plies from the side chosen', async () => {
  await visitor.play('16-19');
  await visitor.press('Play it');
  await visitor.sees(/Opening: 11-16 24-20 16-19/);
  await visitor.press('Start the game');
  await visitor.sees(/23x16/);
  await visitor.sees(/Black to move/);
  await visitor.play('12x19');
  await visitor.sees(/12x19/);
});

void it('draws an opening by lot', async () => {
  await visitor.press('Book', 'Table of openings', 'Go to the start', 'Pick by lot');
  await visitor.sees(/1\. \S+ \S+ 2\. \S+.*About level/s);
});
