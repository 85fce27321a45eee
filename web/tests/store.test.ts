// The user's data, in SQLite and in IndexedDB, and on its way between them.

import assert from 'node:assert/strict';
import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, it } from 'node:test';
import type { Browser, BrowserContext, Page } from 'playwright-core';
import type { Imported, UnknownProfile } from '../src/backend';
import { openBare } from './support/bare';
import { setting, startServer, startSite, type Host } from './support/hosts';
import { launchBrowser } from './support/visitor';

const SAMPLE = readFileSync(join(setting('SAMPLES'), 'export-1-records.json'), 'utf8');
const NOTHING = { profiles: 0, added: 0, updated: 0 };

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

const exported = (tab: Page): Promise<string> =>
  tab.evaluate(async () => (await backend.store.exportAll()).text());

const load = (tab: Page, file: string | Buffer): Promise<Imported> =>
  tab.evaluate(
    (bytes) => backend.store.importAll(new Blob([Uint8Array.from(bytes)])),
    [...Buffer.from(file)],
  );

/** Saves a game for the profile of that name. */
const save = (tab: Page, name: string, text: string, base?: number): Promise<number> =>
  tab.evaluate(
    async (given) => {
      const { id } = await backend.store.createProfile(given.name);
      return (await backend.store.put(id, 'game', 'game', given.text, given.base)).saved;
    },
    { name, text, base },
  );

const games = (tab: Page, name: string): Promise<string[]> =>
  tab.evaluate(async (owner) => {
    const { id } = await backend.store.createProfile(owner);
    return (await backend.store.list(id, 'game')).map(({ text }) => text).sort();
  }, name);

for (const store of ['SQLite', 'IndexedDB'] as const) {
  void it(`${store}: profiles are kept apart, and a deleted one leaves nothing`, async () => {
    const tab = tabs[store];
    const odd = '<b>"é\' & =%+\r\n\u{1F451}';
    await save(tab, 'Ann', odd);
    await save(tab, 'Bea', 'her\0game');
    assert.deepEqual(
      [await games(tab, 'ann '), await games(tab, 'Bea')],
      [[odd], ['her\uFFFDgame']],
    );
    const bea = await tab.evaluate(async () => (await backend.store.createProfile('Bea')).id);
    await assert.rejects(
      tab.evaluate((id) => backend.store.renameProfile(id, 'ANN'), bea),
      /already a profile/,
    );
    await tab.evaluate((id) => backend.store.deleteProfile(id), bea);
    assert.deepEqual(await tab.evaluate((id) => backend.store.list(id, 'game'), bea), []);
    await assert.rejects(
      tab.evaluate((id) => backend.store.put(id, 'game', 'late', 'late'), bea),
      /has been deleted/,
    );
    assert.deepEqual(await games(tab, 'Ann'), [odd]);
  });

  void it(`${store}: a second tab hears of changes, and loses nothing`, async () => {
    const [first, second] = [tabs[store], await open(store)];
    const base = await save(first, 'Cy', 'start');
    await second.evaluate(() => void backend.store.onChange(() => (document.body.id = 'heard')));
    await Promise.all([save(first, 'Cy', 'one way', base), save(second, 'Cy', 'another', base)]);
    await second.locator('#heard').waitFor({ state: 'attached' });
    await second.close();
    assert.deepEqual(await games(first, 'Cy'), ['another', 'one way']);
  });

  void it(`${store}: two tabs that make one record at once both succeed`, async () => {
    const tab = tabs[store];
    const texts = await tab.evaluate(async () => {
      const { id } = await backend.store.createProfile('Di');
      const stores = [backend.store, (await connect()).store];
      await Promise.all(stores.map((each, n) => each.put(id, 'game', 'new', `from ${n}`, 0)));
      return (await backend.store.list(id, 'game')).map(({ text }) => text).sort();
    });
    assert.deepEqual(texts, ['from 0', 'from 1']);
  });

  void it(`${store}: a save that is repeated changes nothing, whatever has happened since`, async () => {
    const tab = tabs[store];
    const base = await save(tab, 'Ida', 'start');
    const first = await save(tab, 'Ida', 'mine', base);
    assert.equal(await save(tab, 'Ida', 'mine', base), first);
    await save(tab, 'Ida', 'built on mine', first);
    assert.equal(await save(tab, 'Ida', 'mine', base), first);
    assert.deepEqual(await games(tab, 'Ida'), ['built on mine']);
    const copy = await save(tab, 'Ida', 'stale', base);
    assert.equal(await save(tab, 'Ida', 'stale', base), copy);
    assert.deepEqual(await games(tab, 'Ida'), ['built on mine', 'stale']);
  });

  void it(`${store}: a conditional save never replaces a newer record, or makes a copy`, async () => {
    const outcomes = await tabs[store].evaluate(async () => {
      const { id } = await backend.store.createProfile('Jo');
      const put = async (text: string, base: number): Promise<number | undefined> =>
        (await backend.store.putIf(id, 'game', 'game', text, base))?.saved;
      const base = (await put('start', 0)) ?? 0;
      const next = await put('next', base);
      const repeats = [(await put('start', 0)) === base, (await put('next', base)) === next];
      return [...repeats, await put('stale', base), await put('blind', 0)];
    });
    assert.deepEqual(outcomes, [true, true, undefined, undefined]);
    assert.deepEqual(await games(tabs[store], 'Jo'), ['next']);
  });

  void it(`${store}: the first export format is read however it was saved, and adds itself once`, async () => {
    const tab = tabs[store];
    assert.deepEqual(await load(tab, SAMPLE), { profiles: 1, added: 2, updated: 0 });
    const resaved = [
      SAMPLE,
      `\uFEFF${SAMPLE.replaceAll('\n', '\r\n')}`,
      SAMPLE.normalize('NFD'),
      Buffer.from(`\uFEFF${SAMPLE}`, 'utf16le'),
      Buffer.from(SAMPLE, 'utf16le').swap16(),
      Buffer.from(SAMPLE, 'latin1'),
    ];
    for (const file of resaved) assert.deepEqual(await load(tab, file), NOTHING);
    assert.deepEqual(await games(tab, 'René'), ['1. 11-15 22-18 *']);
  });

  void it(`${store}: a bad file changes nothing`, async () => {
    const tab = tabs[store];
    const before = await exported(tab);
    const other = SAMPLE.replace('René', 'Dee');
    await assert.rejects(load(tab, ''), /not a Spearhit export/);
    await assert.rejects(load(tab, '[Event "A game"]'), /not a Spearhit export/);
    await assert.rejects(load(tab, other.slice(0, -30)), /cut short/);
    await assert.rejects(
      load(tab, other.replace('"version": 1', '"version": 3')),
      /newer Spearhit/,
    );
    await assert.rejects(
      load(tab, other.replace('1700000003000', '"soon"')),
      /record 2 of Dee has no time/,
    );
    assert.equal(await exported(tab), before);
  });

  void it(`${store}: an export that is larger than an ordinary request comes back whole`, async () => {
    const outcome = await tabs[store].evaluate(async () => {
      const { store: data } = backend;
      const text = 'x'.repeat(13 << 20);
      const { id } = await data.createProfile('Hoarder');
      for (let game = 0; game < 5; game++) await data.put(id, 'game', `${game}`, text);
      const file = await data.exportAll();
      await data.deleteProfile(id);
      const counts = await data.importAll(file);
      const back = await data.createProfile('Hoarder');
      const whole = (await data.list(back.id, 'game')).map((game) => game.text === text);
      await data.deleteProfile(back.id);
      return { large: file.size > 64 << 20, counts, whole };
    });
    assert.deepEqual(outcome, {
      large: true,
      counts: { profiles: 1, added: 5, updated: 0 },
      whole: Array(5).fill(true),
    });
  });
}

void it('an edit travels between the two, and edits made apart are both kept', async () => {
  const { SQLite: laptop, IndexedDB: phone } = tabs;
  const carry = async (from: Page, to: Page): Promise<Imported> => load(to, await exported(from));
  await save(laptop, 'Eve', 'draft');
  const stale = await exported(laptop);
  await carry(laptop, phone);
  await save(phone, 'Eve', 'edited');
  await carry(phone, laptop);
  assert.deepEqual(await load(laptop, stale), NOTHING);
  assert.deepEqual(await games(laptop, 'Eve'), ['edited']);

  await save(laptop, 'Eve', 'at home');
  await save(phone, 'Eve', 'at the club');
  const [fromLaptop, fromPhone] = [await exported(laptop), await exported(phone)];
  for (const [tab, file] of [
    [phone, fromLaptop],
    [laptop, fromPhone],
  ] as const) {
    await load(tab, file);
    assert.deepEqual(await games(tab, 'Eve'), ['at home', 'at the club']);
    assert.deepEqual(await load(tab, file), NOTHING);
  }
  assert.deepEqual([await carry(laptop, phone), await carry(phone, laptop)], [NOTHING, NOTHING]);
});

void it('a namesake is kept apart unless joined, and a rename makes no copy', async () => {
  const { SQLite: laptop, IndexedDB: phone } = tabs;
  const unknown = (file: string): Promise<UnknownProfile[]> =>
    phone.evaluate((text) => backend.store.unknownProfiles(new Blob([text])), file);
  for (const name of ['Kim', 'Lee']) {
    await save(laptop, name, 'on the laptop');
    await save(phone, name, 'on the phone');
  }
  const file = await exported(laptop);
  const strangers = await unknown(file);
  assert.deepEqual(strangers.map(({ name }) => name).sort(), ['Kim', 'Lee']);
  await phone.evaluate(
    async ([text, identity]) => {
      const { id } = await backend.store.createProfile('Lee');
      await backend.store.importAll(new Blob([text]), { [identity]: id });
    },
    [file, strangers.find(({ name }) => name === 'Lee')?.identity ?? ''] as const,
  );
  assert.deepEqual(await Promise.all(['Kim', 'Kim 2', 'Lee'].map((name) => games(phone, name))), [
    ['on the phone'],
    ['on the laptop'],
    ['on the laptop', 'on the phone'],
  ]);
  await laptop.evaluate(async () => {
    await backend.store.renameProfile((await backend.store.createProfile('Lee')).id, 'Leroy');
  });
  const renamed = await exported(laptop);
  assert.deepEqual([await unknown(renamed), await load(phone, renamed)], [[], NOTHING]);
});

void it('IndexedDB: what the first release stored opens whole, and gains an identity', async (test) => {
  const site = await startSite();
  const tab = await openBare(context, site.url, true);
  test.after(site.stop);
  const game = { kind: 'game', id: 'game', saved: 3, earlier: '2 1', text: 'old' };
  await tab.evaluate(async (record) => {
    const request = indexedDB.open('spearhit', 1);
    request.onupgradeneeded = () => {
      const keyPath = ['profile', 'kind', 'id'];
      const records = request.result.createObjectStore('records', { keyPath });
      records.add({ ...record, profile: '', kind: 'profile', id: 'first', text: 'Player' });
      records.add({ ...record, profile: 'first' });
    };
    await new Promise((resolve) => (request.onsuccess = resolve));
  }, game);
  const file = await exported(tab);
  assert.ok(file.includes(JSON.stringify(game)) && file.includes('"identity"'), file);
  await save(tab, 'Player', 'new', game.saved);
  assert.deepEqual([await load(tab, file), await games(tab, 'Player')], [NOTHING, ['new']]);
});

void it('IndexedDB: a database from a newer Spearhit is refused, and left as it was', async () => {
  const site = await startSite();
  const tab = await openBare(context, site.url, true);
  await site.stop();
  await save(tab, 'Gus', 'kept');
  // As a newer page in another tab would. It waits for this one to let go.
  const countAsNewer = (): Promise<number> =>
    tab.evaluate(async () => {
      const answer = <Result>(request: IDBRequest<Result>): Promise<Result> =>
        new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await answer(indexedDB.open('spearhit', 1000));
      return answer(database.transaction('records').objectStore('records').count());
    });
  assert.equal(await countAsNewer(), 2);
  await assert.rejects(exported(tab), /from a newer Spearhit.*untouched/);
  await assert.rejects(save(tab, 'Hal', 'new'), /from a newer Spearhit/);
  assert.equal(await countAsNewer(), 2);
});

void it('a full device gets a clear message, and keeps what it had', async () => {
  const site = await startSite();
  const tab = await context.newPage();
  const session = await context.newCDPSession(tab);
  await session.send('Storage.overrideQuotaForOrigin', {
    origin: new URL(site.url).origin,
    quotaSize: 200_000,
  });
  const small = await openBare(context, site.url, true);
  await site.stop();
  await save(small, 'Flo', 'kept');
  await assert.rejects(save(small, 'Flo', randomBytes(500_000).toString('hex')), /no room left/);
  assert.deepEqual(await games(small, 'Flo'), ['kept']);
});
