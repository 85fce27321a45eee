// The static site's engine on a host that allows threads.

import assert from 'node:assert/strict';
import { availableParallelism } from 'node:os';
import { after, before, it } from 'node:test';
import type { Browser, Page } from 'playwright-core';
import type { Arguments } from '../src/backend';
import { serverCarrier } from '../src/backend/server';
import { askerOver } from '../src/backend/wire';
import { abortEndlessSearches, firstLine, openBare, type Line } from './support/bare';
import { ISOLATION, startServer, startSite } from './support/hosts';
import { launchBrowser } from './support/visitor';

const cores = { skip: availableParallelism() < 2 };
const SHOT = '11-16 23-18 16-20 24-19 8-11';

let browser: Browser;
let site: Awaited<ReturnType<typeof startSite>>;
let tab: Page;

const ask = (verb: string, args: Arguments): Promise<Line> => firstLine(tab, verb, args);

/** A new size empties the hash table, after which one thread always makes the same moves. */
async function freshNodes(threads: number): Promise<unknown> {
  await ask('analyze', { depth: 1, hash: 2, threads });
  return (await ask('analyze', { moves: '9-13 22-17 13x22', depth: 18, hash: 4, threads })).nodes;
}

before(async () => {
  [browser, site] = await Promise.all([launchBrowser(), startSite(ISOLATION)]);
  tab = await openBare(await browser.newContext({ serviceWorkers: 'block' }), site.url, true);
});
after(() => Promise.all([browser.close(), site.stop()]));

void it('searches with a second thread once its helper has started', cores, async () => {
  const alone = await freshNodes(1);
  assert.equal(await freshNodes(1), alone);
  for (let tries = 0; (await freshNodes(2)) === alone; tries++) assert.ok(tries < 100);
  assert.equal((await ask('analyze', { moves: SHOT, time: 0.3 })).best, '19-15');
});

void it('makes tables and reviews a game as the native program does', async (test) => {
  const ending = await ask('endgame probe', { rules: 'brazilian', fen: 'W:WK1,K2,K3:B12' });
  assert.equal(ending.verdict, 'win');
  const server = await startServer();
  test.after(server.stop);
  const game = { moves: `${SHOT} 19-15 10x19 18-14 9x18 22x8 4x11`, nodes: 20_000, threads: 2 };
  const [native] = await askerOver(serverCarrier(server.url)).ask<Line>('review', game);
  assert.ok(Array.isArray(native?.moves) && native.moves.length === 11);
  assert.deepEqual((await ask('review', game)).moves, native.moves);
});

void it('stops all its threads when asked', async () => {
  await abortEndlessSearches(tab);
  assert.equal((await ask('analyze', { moves: SHOT, depth: 10 })).best, '19-15');
});

void it('keeps the threaded engine, and no other, for use offline', cores, async (test) => {
  const context = await browser.newContext();
  test.after(() => context.close());
  const page = await context.newPage();
  await page.goto(site.url);
  const kept = await page.evaluate(async () => {
    await navigator.serviceWorker.ready;
    const cache = await caches.open((await caches.keys())[0] ?? '');
    return (await cache.keys()).map(({ url }) => url.replace(/.*\//, ''));
  });
  const engines = [...kept, ...site.sent.map(({ file }) => file)].filter((file) =>
    /wasm$/.test(file),
  );
  assert.ok(kept.includes('spearhit-threads.wasm'));
  assert.deepEqual(new Set(engines), new Set(['spearhit-threads.wasm']));
});
