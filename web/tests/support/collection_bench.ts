// For bench/collection_site.sh: the static site's collection in a browser that is slowed down.

import { readFileSync } from 'node:fs';
import { setTimeout as pause } from 'node:timers/promises';
import { chromium, type Page } from 'playwright-core';
import type { Arguments } from '../../src/backend';
import { openBare } from './bare';
import { setting, startSite } from './hosts';

const SLOWDOWN = Number(process.argv[2]);
const RUNNING_MILLISECONDS = 2;
const REPEATS = 20;
const SEARCHES: [string, Arguments][] = [
  ['games explore', {}],
  ['games explore', { moves: '11-15 22-18' }],
  ['games explore', { player: 'Player 7', side: 'black' }],
  ['games find', { limit: 50 }],
  ['games find', { limit: 50, player: 'Player 7', moves: '11-15' }],
  ['games players', { limit: 50, name: 'pl' }],
];

/** The browser's own throttle leaves workers alone, so its processes are stopped and started. */
async function throttle(group: number, until: AbortSignal): Promise<void> {
  while (SLOWDOWN > 1 && !until.aborted) {
    const start = performance.now();
    await pause(RUNNING_MILLISECONDS);
    process.kill(-group, 'SIGSTOP');
    await pause((SLOWDOWN - 1) * (performance.now() - start));
    process.kill(-group, 'SIGCONT');
  }
}

/** In milliseconds. Without `args` the verb is given the file. */
function timed(tab: Page, verb: string, args?: Arguments): Promise<number> {
  return tab.evaluate(
    async (request) => {
      const { id } = await backend.store.createProfile('Player');
      const given = request.args ?? { text: document.body.dataset.games };
      const start = performance.now();
      await backend.ask(request.verb, { ...given, profile: id });
      return performance.now() - start;
    },
    { verb, args },
  );
}

async function main(): Promise<void> {
  const site = await startSite();
  const server = await chromium.launchServer({ executablePath: setting('CHROMIUM') });
  const browser = await chromium.connect(server.wsEndpoint());
  const context = await browser.newContext({ serviceWorkers: 'block' });
  const [first, second] = [
    await openBare(context, site.url, true),
    await openBare(context, site.url, true),
  ];
  const games = readFileSync(0, 'utf8');
  await first.evaluate((text) => void (document.body.dataset.games = text), games);

  const end = new AbortController();
  const throttling = throttle(server.process().pid ?? NaN, end.signal);
  const system = await browser.newBrowserCDPSession();
  const processorSeconds = async (): Promise<number> =>
    (await system.send('SystemInfo.getProcessInfo')).processInfo.reduce(
      (sum, { cpuTime }) => sum + cpuTime,
      0,
    );
  const measure = async (tab: Page, verb: string, args?: Arguments, repeats = 1): Promise<void> => {
    const before = await processorSeconds();
    let waited = 0;
    for (let run = 0; run < repeats; run++) waited += await timed(tab, verb, args);
    const times = [waited, 1000 * ((await processorSeconds()) - before)];
    const figures = times.map((time) => (time / repeats).toFixed(0).padStart(9));
    console.log(...figures, ` ${verb} ${args ? JSON.stringify(args) : ''}`);
  };
  console.log('waited ms processor  (the second line is the first search in a new tab)');
  await measure(first, 'games import');
  await measure(second, 'games explore', {});
  for (const [verb, args] of SEARCHES) await measure(second, verb, args, REPEATS);
  await measure(second, 'games import', { text: '[Event "One more"] 1. 11-15 22-18 *' });
  end.abort();
  await throttling;
  await Promise.all([server.close(), site.stop()]);
}

void main();
