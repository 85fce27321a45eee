// The collection of games, in SQLite and in IndexedDB, and on its way between them.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, it } from 'node:test';
import type { Browser, BrowserContext, Page } from 'playwright-core';
import type { Imported } from '../src/backend';
import type { Answer, Args, Verb } from '../src/contract';
import { openBare } from './support/bare';
import { setting, startServer, startSite, type Host } from './support/hosts';
import { launchBrowser } from './support/visitor';

const SAMPLE = readFileSync(join(setting('SAMPLES'), 'export-2.json'), 'utf8');

let browser: Browser;
let context: BrowserContext;
let hosts: { SQLite: Host; IndexedDB: Host };
let tabs: { SQLite: Page; IndexedDB: Page };

const open = (store: keyof typeof hosts): Promise<Page> =>
  openBare(context, hosts[store].url, store === 'IndexedDB');

before(async () => {
  browser = await launchBrowser();
  context = await browser.newContext({ serviceWorkers: 'block' });
  hosts = { SQLite: await startServer(), IndexedDB: await startSite() };
  tabs = { SQLite: await open('SQLite'), IndexedDB: await open('IndexedDB') };
});
after(() => Promise.all([browser.close(), hosts.SQLite.stop(), hosts.IndexedDB.stop()]));

const rounds = (count: number, event: string, moves = '1. 11-15 22-18'): string =>
  Array.from(
    { length: count },
    (_, round) => `[Event "${event}"]\n[Round "${round}"]\n[GameType "23"]\n\n${moves} *\n\n`,
  ).join('');

const profileOf = (tab: Page, name: string): Promise<string> =>
  tab.evaluate(async (given) => (await backend.store.createProfile(given)).id, name);

function ask<V extends Verb>(tab: Page, verb: V, args: Args<V>): Promise<Answer<V>[]> {
  const request: [string, object] = [verb, args];
  return tab.evaluate(([name, given]) => backend.ask<never>(name, { ...given }), request);
}

const count = async (tab: Page, profile: string): Promise<number | undefined> =>
  (await ask(tab, 'games explore', { profile }))[0]?.games;

const load = (tab: Page, file: string): Promise<Imported> =>
  tab.evaluate((text) => backend.store.importAll(new Blob([text])), file);

for (const store of ['SQLite', 'IndexedDB'] as const) {
  void it(`${store}: two tabs that import at once lose nothing, and a new tab sees it all`, async () => {
    const [first, second] = [tabs[store], await open(store)];
    const profile = await profileOf(first, 'Both');
    await Promise.all([count(first, profile), count(second, profile)]);
    const answers = await Promise.all([
      ask(first, 'games import', { profile, text: rounds(900, 'Shared') + rounds(700, 'One') }),
      ask(second, 'games import', { profile, text: rounds(900, 'Shared') + rounds(800, 'Two') }),
    ]);
    assert.deepEqual(answers.map((lines) => lines.map((line) => line.duplicates)).sort(), [
      [0],
      [900],
    ]);
    await ask(second, 'games delete', { profile, event: 'One', all: true });
    const third = await open(store);
    assert.deepEqual([await count(first, profile), await count(third, profile)], [1700, 1700]);
    await Promise.all([second.close(), third.close()]);
  });

  void it(`${store}: an import reports its progress, and adds nothing if it is stopped`, async () => {
    const tab = tabs[store];
    const profile = await profileOf(tab, 'Stopped');
    const outcome = await tab.evaluate(async (id) => {
      const moves = '1. 11-15 22-18 2. 15x22 25x18 3. 8-11 29-25 4. 4-8 24-20 *';
      const games = Array.from({ length: 200_000 }, (_, round) => `[Round "${round}"]\n${moves}\n`);
      const stop = new AbortController();
      const text = new TextEncoder().encode(games.join(''));
      const options = { signal: stop.signal, onProgress: () => stop.abort() };
      return backend.ask('games import', { profile: id, text }, options).catch(String);
    }, profile);
    assert.match(String(outcome), /cancelled/);
    await ask(tab, 'games import', { profile, text: rounds(2, 'After') });
    assert.equal(await count(tab, profile), 2);
  });

  void it(`${store}: it follows the saved games, and goes with its profile`, async () => {
    const tab = tabs[store];
    const profile = await profileOf(tab, 'Saver');
    const save = (entry: object): Promise<unknown> =>
      tab.evaluate(([id, text]) => backend.store.put(id, 'game', 'mine', text), [
        profile,
        JSON.stringify({ version: 1, title: 'Mine', ...entry }),
      ] as const);
    await save({ pdn: rounds(1, 'Draft'), draft: true });
    assert.equal(await count(tab, profile), 0);
    await save({ pdn: rounds(1, 'Named', '1. 9-13') });
    const [found] = await ask(tab, 'games find', { profile, moves: '9-13' });
    assert.deepEqual([found?.saved, found?.title], ['mine', 'Mine']);
    await tab.evaluate((id) => backend.store.remove(id, 'game', 'mine'), profile);
    assert.equal(await count(tab, profile), 0);

    await ask(tab, 'games import', { profile, text: rounds(3, 'Doomed') });
    await tab.evaluate((id) => backend.store.deleteProfile(id), profile);
    const record = { key: profile, text: 'Again' };
    await tab.evaluate(async ({ key, text }) => {
      // The first profile's id is used again, so nothing may be left under a deleted one's.
      const body = new URLSearchParams({ profile: '', kind: 'profile', id: key, saved: '1', text });
      if (backend.kind === 'server') await backend.ask('store commit', Object.fromEntries(body));
    }, record);
    assert.equal(await count(tab, profile), 0);
  });

  void it(`${store}: the second export format is read, and adds itself once`, async () => {
    const tab = tabs[store];
    assert.deepEqual(await load(tab, SAMPLE), { profiles: 1, added: 3, updated: 0 });
    assert.deepEqual(await load(tab, SAMPLE), { profiles: 0, added: 0, updated: 0 });
    const profile = await profileOf(tab, 'Ann');
    const found = await ask(tab, 'games find', { profile, player: 'annie' });
    assert.deepEqual(found.map(({ title }) => title).sort(), ['A trap', undefined, undefined]);
    await assert.rejects(load(tab, SAMPLE.replace('"games": [', '"games": [5,')), /is damaged/);
    await assert.rejects(load(tab, SAMPLE.replace('22-18', '22-1')), /Not all the games of Ann/);
  });
}

void it('the collection travels whole from one to the other, and back', async () => {
  for (const [from, to, name] of [
    [tabs.SQLite, tabs.IndexedDB, 'Out'],
    [tabs.IndexedDB, tabs.SQLite, 'Back'],
  ] as const) {
    const profile = await profileOf(from, name);
    const text = `[Black "Ёж"]\n[White "Ezh"]\n${rounds(1, name, '1. 11-15 {"é"} (1. 9-13 $1)')}`;
    await ask(from, 'games import', { profile, text: text + rounds(40, name) });
    await ask(from, 'games join', { profile, player: 'Ezh', to: 'еж' });
    await load(to, await from.evaluate(async () => (await backend.store.exportAll()).text()));
    const arrived = { profile: await profileOf(to, name) };
    for (const verb of ['games export', 'games players', 'games explore', 'games find'] as const)
      assert.deepEqual(await ask(to, verb, arrived), await ask(from, verb, { profile }));
    assert.equal(await count(to, arrived.profile), 41);
  }
});

// The browser breaks a lock after a minute, so the limit shows that a busy worker holds none.
void it(
  'IndexedDB: reviews are stored during a request, and made once',
  { timeout: 55_000 },
  async () => {
    const tab = tabs.IndexedDB;
    const profile = await profileOf(tab, 'Reviewer');
    const text = rounds(3, 'Reviewed').replaceAll('[Round', '[Black "Ann"]\n[Round');
    await ask(tab, 'games import', { profile, text });
    const reviews = (): Promise<number[]> =>
      tab.evaluate(async (id) => {
        const opening = indexedDB.open(`spearhit games ${id}`);
        await new Promise((resolve) => (opening.onsuccess = resolve));
        const all = opening.result.transaction('blocks').objectStore('blocks').getAll();
        await new Promise((resolve) => (all.onsuccess = resolve));
        const blocks = all.result as { name: string; number: number }[];
        return blocks.filter(({ name }) => name.startsWith('review/')).map(({ number }) => number);
      }, profile);
    const args = { profile, player: 'Ann', 'review-nodes': 200 };
    const closing = await open('IndexedDB');
    const endless = ask(closing, 'prepare', { ...args, time: 1000 }).then(() => 'ended', String);
    while ((await reviews()).length < 3) await tab.waitForTimeout(50);
    await tab.evaluate((id) => backend.store.put(id, 'settings', 'meanwhile', '{}'), profile);
    await closing.close();
    assert.match(await endless, /closed/);
    const kept = await reviews();
    await ask(tab, 'prepare', { ...args, count: 0 });
    assert.deepEqual(await reviews(), kept);
  },
);

void it('a full device refuses an import, and keeps what it had', async () => {
  const site = await startSite();
  after(site.stop);
  const tab = await openBare(context, site.url, true);
  const session = await context.newCDPSession(tab);
  const origin = new URL(site.url).origin;
  await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 300_000 });
  const profile = await profileOf(tab, 'Cramped');
  await ask(tab, 'games import', { profile, text: rounds(5, 'Kept') });
  await assert.rejects(
    ask(tab, 'games import', { profile, text: rounds(9000, 'Too many') }),
    /no room left.*untouched/,
  );
  assert.equal(await count(tab, profile), 5);
});
