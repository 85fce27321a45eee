// Lasting storage, the way to the Home Screen, and the backup, with stand-ins for what a phone offers.

import assert from 'node:assert/strict';
import { after, before, it } from 'node:test';
import type { Browser } from 'playwright-core';
import { addNote, hurry } from './support/games';
import { startSite, type Host } from './support/hosts';
import { launchBrowser, Visitor } from './support/visitor';

interface Phone {
  grants: boolean;
  installed: boolean;
}

let browser: Browser;
let site: Host;

before(async () => ([browser, site] = await Promise.all([launchBrowser(), startSite()])));
after(() => Promise.all([browser.close(), site.stop()]));

function actAsIPhone({ grants, installed }: Phone): void {
  Object.assign(navigator, {
    standalone: installed,
    share: async ({ files }: ShareData) =>
      sessionStorage.setItem('shared', (await files?.[0]?.text()) ?? ''),
  });
  navigator.storage.persist = () => {
    sessionStorage.setItem('asked', 'yes');
    return Promise.resolve(grants);
  };
  const realMatch = matchMedia.bind(window);
  window.matchMedia = (query) =>
    realMatch(installed && query.includes('standalone') ? 'all' : query);
}

function arrive(phone: Phone): Promise<Visitor> {
  return Visitor.arrive(
    browser,
    site.url,
    { size: 'phone', input: 'touch', audited: true },
    async (context) => {
      await context.grantPermissions(['clipboard-read', 'clipboard-write']);
      await context.addInitScript(actAsIPhone, phone);
    },
  );
}

function noted(visitor: Visitor, key: string): Promise<string | null> {
  return visitor.page.evaluate((name) => sessionStorage.getItem(name), key);
}

void it('asks for lasting storage at the first save, and is silent if it is granted', async () => {
  const visitor = await arrive({ grants: true, installed: false });
  await hurry(visitor);
  await visitor.press('Analyse');
  assert.equal(await noted(visitor, 'asked'), null);
  await visitor.play('11-15');
  await visitor.page.waitForFunction(() => sessionStorage.getItem('asked'));
  assert.equal(await visitor.count('.notice, .at-risk'), 0);
});

void it('asks for it too when games have only been imported', async () => {
  const visitor = await arrive({ grants: true, installed: false });
  await visitor.press('Games');
  assert.equal(await noted(visitor, 'asked'), null);
  await visitor.upload('Add games from a file', '[GameType "23"]\n1. 11-15 22-18 *');
  await visitor.page.waitForFunction(() => sessionStorage.getItem('asked'));
});

void it('leads to the Home Screen if it is refused, and carries the games over', async () => {
  const inBrowser = await arrive({ grants: false, installed: false });
  await hurry(inBrowser);
  await inBrowser.press('Analyse');
  await inBrowser.play('11-15');
  await inBrowser.button('Keep them safe').waitFor();
  await inBrowser.inspect('at-risk');
  await inBrowser.press('Keep them safe');
  await inBrowser.inspect('home-screen');
  await inBrowser.press('Close');
  await addNote(inBrowser, 'Carried over');
  await inBrowser.press(inBrowser.page.locator('.profile.at-risk'), 'Send myself a backup');
  assert.match((await noted(inBrowser, 'shared')) ?? '', /spearhit-data.*Carried over/s);
  await inBrowser.inspect('backup');
  await inBrowser.press('Copy my games');

  const installed = await arrive({ grants: true, installed: true });
  await installed.inspect('bring-games');
  await installed.press('Paste my games', 'Import');
  await installed.press('Analyse', 'File', /^11-15/);
  await installed.sees(/Carried over/, '.moves');
  assert.deepEqual([...inBrowser.faults, ...installed.faults], []);
});
