// The static site's engine: the native program's answers, without ever holding the page up.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, it } from 'node:test';
import { gzipSync } from 'node:zlib';
import type { Browser, Page } from 'playwright-core';
import type { Arguments } from '../src/backend';
import { serverCarrier } from '../src/backend/server';
import { askerOver } from '../src/backend/wire';
import { abortEndlessSearches, firstLine, openBare, type Line } from './support/bare';
import { setting, startServer, startSite, type Host } from './support/hosts';
import { launchBrowser } from './support/visitor';

let browser: Browser;
let site: Host;
let tab: Page;

before(async () => {
  [browser, site] = await Promise.all([launchBrowser(), startSite()]);
  tab = await openBare(await browser.newContext({ serviceWorkers: 'block' }), site.url, true);
});
after(() => Promise.all([browser.close(), site.stop()]));

const ask = (verb: string, args: Arguments, where = tab): Promise<Line> =>
  firstLine(where, verb, args);

void it('is under 3.4 MB compressed', (test) => {
  const folder = setting('SPEARHIT_SITE');
  // A browser fetches one of the engines, and the detector only for a file that needs it.
  // embed.js is for other pages.
  const total = readdirSync(folder)
    .filter(
      (file) =>
        ![
          'spearhit-plain.wasm',
          'spearhit-threads.wasm',
          'detect.js',
          'embed.js',
          'endings',
        ].includes(file),
    )
    .reduce((sum, file) => sum + gzipSync(readFileSync(join(folder, file))).length, 0);
  test.diagnostic(`${total} bytes`);
  assert.ok(total < 3_400_000, `${total} bytes`);
});

void it('searches the same nodes as the native program, with SIMD', async (test) => {
  const server = await startServer();
  test.after(server.stop);
  const [native] = await askerOver(serverCarrier(server.url)).ask<Line>('bench', { depth: 8 });
  const { nodes, simd } = await ask('bench', { depth: 8 });
  assert.deepEqual([nodes, simd], [native?.nodes, 'simd128']);
});

void it('searches the same nodes in a browser that has no SIMD', async () => {
  const context = await browser.newContext({ serviceWorkers: 'block' });
  await context.addInitScript(() => (WebAssembly.validate = () => false));
  const plain = await ask('bench', { depth: 8 }, await openBare(context, site.url, true));
  await context.close();
  assert.deepEqual([plain.nodes, plain.simd], [(await ask('bench', { depth: 8 })).nodes, 'scalar']);
});

void it("searches, and stops searching, on a host that sends connect-src 'self'", async (test) => {
  const strict = await startSite({ 'content-security-policy': "connect-src 'self'" });
  test.after(strict.stop);
  const there = await openBare(tab.context(), strict.url, true);
  test.after(() => there.close());
  await abortEndlessSearches(there);
  const { nodes } = await ask('analyze', { nodes: 1_000_000 }, there);
  assert.ok(Number(nodes) >= 1_000_000, String(nodes));
});

void it('keeps for offline use only files that match their hashes', async (test) => {
  let spoilt = true;
  const host = await startSite({}, (file, content) =>
    spoilt && file === 'worker.js' ? content.subarray(1) : content,
  );
  const context = await browser.newContext();
  test.after(() => Promise.all([host.stop(), context.close()]));
  const page = await context.newPage();
  await page.goto(`${host.url}icon.svg`);
  const install = (): Promise<string> =>
    page.evaluate(async () => {
      const { installing } = await navigator.serviceWorker.register('offline.js');
      while (installing && !['activated', 'redundant'].includes(installing.state))
        await new Promise((resolve) => (installing.onstatechange = resolve));
      return installing?.state ?? '';
    });
  assert.equal(await install(), 'redundant');
  spoilt = false;
  assert.equal(await install(), 'activated');
  const served = await page.evaluate(async () => {
    for (const name of await caches.keys())
      await (await caches.open(name)).put('worker.js', new Response('decayed'));
    return (await fetch('worker.js')).text();
  });
  assert.equal(served, readFileSync(join(setting('SPEARHIT_SITE'), 'worker.js'), 'utf8'));
});

void it('has the tables of four pieces, and of three kings against two', async () => {
  const special = await ask('endgame probe', { fen: 'B:WK2,K22,K31:BK21' });
  assert.deepEqual([special.verdict, special.plies], ['loss', 24]);
  for (const fen of ['W:WK1,K2,K3:B12,K29', 'B:W21,K4:BK30,K31,K32', 'W:WK1,K2,K3:BK29,K30']) {
    assert.notEqual((await ask('endgame probe', { fen })).verdict, 'unknown');
  }
});

void it('answers a light request and plays a move while searching, and stops a search without losing its worker', async () => {
  let closed = 0;
  await ask('analyze', { depth: 1 });
  for (const worker of tab.workers()) worker.on('close', () => closed++);
  const outcomes = await tab.evaluate(async () => {
    const controller = new AbortController();
    const searches: Promise<unknown>[] = [];
    const start = (onLine: () => void): number =>
      searches.push(
        backend.ask('analyze', { stream: true }, { signal: controller.signal, onLine }),
      );
    await Promise.all([new Promise<void>(start), new Promise<void>(start)]);
    const [light] = await backend.ask<{ moves: unknown[] }>('moves');
    await backend.ask('choose', { level: 3 });
    const queued = backend.ask<{ depth: number }>('analyze', { depth: 3 });
    controller.abort();
    const kinds = await Promise.all(
      searches.map((search) =>
        search.catch((failure: unknown) => (failure as { kind: string }).kind),
      ),
    );
    return [light?.moves.length, kinds, (await queued)[0]?.depth];
  });
  assert.deepEqual(outcomes, [7, ['cancelled', 'cancelled'], 3]);
  assert.equal(closed, 0);
});

void it('takes a file as bytes, and refuses bad input as the program does', async () => {
  const bytes = [...Buffer.from('\uFEFF[Event "Кубок"]\n1. 11-15 *', 'utf16le')];
  assert.match(
    await tab.evaluate(
      (file) => backend.askText('convert', { text: Uint8Array.from(file) }),
      bytes,
    ),
    /Кубок/,
  );
  await assert.rejects(ask('moves', { moves: '11-20' }), /11-20/);
  await assert.rejects(ask('endgame build', { pieces: 4 }), /no such request/);
});

void it('moves pieces before the tables arrive, and fetches them again if they fail to', async () => {
  const context = await browser.newContext({ serviceWorkers: 'block' });
  await context.route('**/tables.bin', (route) => route.abort());
  const early = await openBare(context, site.url, true);
  assert.equal((await ask('moves', {}, early)).result, null);
  await assert.rejects(ask('analyze', { depth: 1 }, early), /Could not fetch tables.bin/);
  await context.unrouteAll();
  assert.equal((await ask('analyze', { depth: 1 }, early)).depth, 1);
});

void it('reads code pages, alone or joined to UTF-8, and names its guess', async () => {
  const game = (name: Buffer): number[] => [
    ...Buffer.concat([Buffer.from('[Black "'), name, Buffer.from('"]\n1. 11-15 *\n')]),
  ];
  const read = (file: number[], encoding?: string) =>
    tab.evaluate(
      async ([bytes, encoding]) => {
        const notes: string[] = [];
        const games = await backend.ask<{ tags: { Black: string } }>(
          'convert',
          { text: Uint8Array.from(bytes), encoding, rules: 'pool' },
          { onNote: (note) => notes.push(note) },
        );
        return [...games.map(({ tags }) => tags.Black), ...notes];
      },
      [file, encoding] as const,
    );
  const name = 'Шварцман Александр';
  const cyrillic = game(Buffer.from('d8e2e0f0f6ece0ed20c0ebe5eaf1e0ede4f0', 'hex'));
  assert.deepEqual(await read([...game(Buffer.from(name)), ...cyrillic]), [
    name,
    name,
    'the text is not UTF-8; assumed windows-1251',
  ]);
  for (const western of ['Peña', 'Loïc', 'Niccolò Faleo', 'Nuño Ibáñez'])
    assert.equal((await read(game(Buffer.from(western, 'latin1'))))[0], western);
  assert.deepEqual(await read(game(Buffer.from([0xd1])), 'windows-1250'), ['Ń']);
  await assert.rejects(read(cyrillic, 'klingon'), /klingon is not known/);
});
