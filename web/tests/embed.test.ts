// <spearhit-board> in a club's own page, with the script on another origin that sends no CORS header.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { after, afterEach, before, it } from 'node:test';
import { gzipSync } from 'node:zlib';
import type { Browser, Locator, Page } from 'playwright-core';
import { START } from './support/games';
import { setting, startSite, type Host } from './support/hosts';
import { axeViolations } from './support/inspection';
import { launchBrowser } from './support/visitor';

const CLUB_PAGE = readFileSync(join(setting('SAMPLES'), 'club.html'), 'utf8');

let browser: Browser;
let site: Host;
let page: Page;
let served = { html: '', headers: {} };
let fetched: string[];
let faults: string[];

const club = createServer((_request, response) =>
  response.writeHead(200, { 'content-type': 'text/html', ...served.headers }).end(served.html),
);

before(async () => {
  [browser, site] = await Promise.all([launchBrowser(), startSite()]);
  await once(club.listen(0, '127.0.0.1'), 'listening');
});
after(() => Promise.all([browser.close(), site.stop(), once(club.close(), 'close')]));
afterEach(async () => {
  await page.context().close();
  assert.deepEqual(faults, []);
});

/** With `boards`, they take the place of the club's own. */
async function visit(boards?: string, headers = {}): Promise<void> {
  const html = boards ? CLUB_PAGE.replace(/<main>.*<\/main>/s, () => boards) : CLUB_PAGE;
  served = { html: html.replaceAll('SITE/', site.url), headers };
  const phone = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };
  page = await browser.newPage({ ...phone, reducedMotion: 'reduce' });
  page.setDefaultTimeout(Number(process.env.SPEARHIT_PATIENCE ?? 180_000));
  [fetched, faults] = [[], []];
  page.on('request', (request) => fetched.push(request.url().replace(site.url, '')));
  page.on('pageerror', (error) => faults.push(error.message));
  await page.goto(`http://localhost:${(club.address() as AddressInfo).port}/`);
}

function part(board: string, css: string): Locator {
  return page.locator(`#${board} ${css}`);
}

async function sees(board: string, css: string, text: string | RegExp): Promise<void> {
  await part(board, css).filter({ hasText: text }).first().waitFor({ state: 'attached' });
}

function stands(board: string, fen: string): Promise<void> {
  return part(board, `.board[data-fen="${fen}"][aria-busy=false]`).waitFor();
}

function press(board: string, name: string): Promise<void> {
  return page.locator(`#${board}`).getByRole('button', { name, exact: true }).tap();
}

async function play(board: string, move: string): Promise<void> {
  for (const square of move.split(/[-x]/))
    await part(board, `.board.open [data-square="${square}"]`).tap();
}

async function inspect(name: string): Promise<void> {
  assert.deepEqual(await axeViolations(page), []);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
  for (const control of await page.locator('spearhit-board button').all()) {
    const { width = 0, height = 0 } = (await control.boundingBox()) ?? {};
    assert.ok(Math.min(width, height) >= 44, await control.innerHTML());
  }
  const folder = process.env.SPEARHIT_SCREENSHOTS;
  if (!folder) return;
  for (const width of [844, 320]) {
    await page.setViewportSize({ width, height: 568 });
    await page.screenshot({ path: join(folder, `embed-${width}-${name}.png`), fullPage: true });
  }
}

void it('shows a game from one file of under 100 kB, and leaves its host as it was', async () => {
  await visit();
  await stands('game', START);
  await sees('game', '.about', /Black: Ann\s*White: Bea\s*Club night · 1950 · White wins/);
  await sees('game', '.variation', /10-14is safe/);
  await press('game', '3. 10-14');
  await press('game', 'Forward one move');
  await sees('game', '[aria-current=true]', '26-23');
  await play('game', '6-10');
  await sees('game', '.said', '6-10 is not played here.');
  await press('game', '3. 8-11?');
  await sees('game', '[role=log]', 'Black 8 to 11. White to move. This loses.');
  assert.equal(await part('problem', '[role=log]').textContent(), '');
  await inspect('start');

  assert.deepEqual(
    fetched.slice(1).filter((file) => !file.endsWith('favicon.ico')),
    ['embed.js'],
  );
  const size = gzipSync(readFileSync(join(setting('SPEARHIT_SITE'), 'embed.js'))).length;
  assert.ok(size < 100_000, `${size} bytes`);
  const styleOf = (element: Element): string[] => {
    const { color, fontSize, textTransform } = getComputedStyle(element);
    return [color, fontSize, textTransform];
  };
  assert.deepEqual(await page.locator('#own').evaluate(styleOf), [
    'rgb(255, 255, 255)',
    '19px',
    'uppercase',
  ]);
  assert.deepEqual(await part('game', '.said').evaluate(styleOf), [
    'rgb(34, 38, 31)',
    '16px',
    'none',
  ]);
  assert.equal(await page.evaluate(() => document.styleSheets.length + localStorage.length), 1);
});

void it("runs the manual's example", async () => {
  const manual = readFileSync(join(setting('SAMPLES'), '../../../docs/embedding.md'), 'utf8');
  const [, example = ''] = /```html(.*?)```/s.exec(manual) ?? assert.fail();
  await visit(example.replace('https://example.org/spearhit/', 'SITE/'));
  await page.getByText('The Single Corner.').and(page.locator('.comment')).waitFor();
  await page.getByRole('button', { name: 'Hint' }).waitFor();
});

void it('works by keyboard, one board at a time', async () => {
  await visit();
  await stands('game', START);
  const keys = async (...names: string[]): Promise<void> => {
    for (const name of names) await page.keyboard.press(name);
  };
  await keys('Tab', 'Tab', 'ArrowRight');
  await sees('game', '[aria-current=true]', '11-16');
  await keys('End');
  await sees('game', '[aria-current=true]', '31x8');
  await part('problem', '[data-square="1"]').focus();
  await keys('Enter', 'ArrowUp', 'ArrowRight');
  const focused = part('problem', '.square:focus');
  if ((await focused.getAttribute('data-square')) !== '6') await keys('ArrowLeft');
  assert.equal(await focused.getAttribute('aria-label'), '6, empty');
  await keys('Enter');
  await sees('problem', '[role=log]', 'Right. White answers 26-22.');
  await sees('game', '[aria-current=true]', '31x8');
});

void it('sets a problem, and keeps its solution back until it is solved', async () => {
  await visit();
  await play('problem', '5-9');
  await sees('problem', '.said', "5-9 is not the solution's move. White takes it.");
  await play('problem', '7-14');
  await sees('problem', '.said', '7-14 is not legal');
  await press('problem', 'Hint');
  await sees('problem', '.said', 'Move the piece on 1.');
  await play('problem', '1-6');
  await sees('problem', '.said', 'Right. White answers 26-22.');
  assert.doesNotMatch((await part('problem', '.embedded').textContent()) ?? '', /steal|9x18/);
  await press('problem', 'Show a move');
  await sees('problem', '.said', 'White answers 22-17.');
  await play('problem', '9x18');
  await sees('problem', '.said', 'Solved.');
  await sees('problem', '.moves', 'A steal.');
  await inspect('solved');
  await press('problem', 'Restart');
  await stands('problem', 'B:W14,20,21,26,28,29:B1,5,7,11,15,19');
  assert.equal(await part('problem', '.moves').count(), 0);
  assert.ok(!fetched.includes('embed-engine.html'));
});

void it('takes every solution of a checked problem, and names its task', async () => {
  await visit(`<spearhit-board id="a" problem>
[Title "The pitch"] [Author "Ann"] [Goal "win"] [FEN "W:WK29:B18"] 1... 29x15 *

[Goal "save"] [Drill "black"] [FEN "W:W30,32:B1,9"] 1... 32-27 2. 9-13 (2. 9-14) *
</spearhit-board>`);
  await sees('a', '.about', 'The pitch · White to play and win · By Ann');
  await play('a', '29x4');
  await sees('a', '.said', 'Solved.');
  await part('a', 'select').selectOption('2. Black to play and save the game');
  await stands('a', 'B:W27,30:B1,9');
  await play('a', '9-14');
  await sees('a', '.said', 'Solved.');
});

void it('fetches one engine when it is needed, to judge a problem or a position', async () => {
  await visit();
  await play('ending', '18-23');
  await sees('ending', '.said', '18-23 lets the win go.');
  await play('ending', '21-25');
  await sees('ending', '.said', /^Right\. White answers/);
  while (!(await part('ending', '.said').textContent())?.startsWith('Solved')) {
    const fen = await part('ending', '.board').getAttribute('data-fen');
    await press('ending', 'Show a move');
    await part('ending', `.board:not([data-fen="${fen ?? ''}"])`).waitFor();
    await part('ending', '.said.good').waitFor();
  }
  await press('game', '3. 8-11?');
  await press('game', 'Engine');
  await sees('game', '.said', /^Best is 19-15\. .*White (is winning|wins)/);
  await inspect('engine');
  assert.equal(page.frames().length, 2);
});

void it('says so if the engine cannot be had, and tries again', async () => {
  await visit();
  await page.route('**/tables.bin', (route) => route.abort());
  await play('ending', '21-25');
  await sees('ending', '.said.bad', 'Could not fetch');
  await page.unroute('**/tables.bin');
  await play('ending', '21-25');
  await sees('ending', '.said', /^Right/);
});

void it('keeps text as text, under a strict content security policy', async () => {
  const markup = '<img src=x onerror=alert(1)> & <b>bold</b>';
  const pdn = `[Black "${markup}"] [White "Щёголев"] 1. c3-d4 {${markup}} *`;
  const policy = `default-src 'none'; script-src ${site.url} 'wasm-unsafe-eval'`;
  await visit(
    `<spearhit-board id="a"><script type="text/plain">${pdn}</script></spearhit-board>
     <script src="SITE/embed.js"></script>`,
    { 'content-security-policy': policy },
  );
  await sees('a', '.players', `${markup}White: Щёголев`);
  await sees('a', '.moves', `1. c3-d4${markup}`);
  assert.equal(await page.locator('img, b').count(), 0);
  assert.equal((await part('a', '.move').boundingBox())?.height, 44);
});

void it('follows its attributes and its text, and names the fault in a bad game', async () => {
  await visit(`<spearhit-board id="a" ply="end" notation="algebraic" bottom="white">
[Event “First”] 1. 11-15 {to face the man on 22} 24-20 *

[Event "Second"] 1. 11-15 22-18 2. 9-13 *
</spearhit-board>
<spearhit-board id="b"></spearhit-board><spearhit-board id="c" rules="chess">1. 11-15</spearhit-board>`);
  await sees('a', '[aria-current=true]', 'g3-h4');
  await sees('a', '.comment', 'the man on c3');
  assert.equal(
    await part('a', '[data-square="29"]').getAttribute('transform'),
    'translate(50 750)',
  );
  await part('a', 'select').selectOption({ index: 1 });
  await sees('a', '.said', /^This cannot be shown: line 3.*15x22 is compulsory/);
  await sees('b', '.said', 'it holds no game or position');
  await sees('c', '.said', /chess/);
  for (const [html, last] of [
    ['<ul><li>1. 11-15 22-18</li><li>2. 15x22</li></ul>', '15x22'],
    [
      '<table><tr><td>1.</td><td>9-13</td><td>22-18</td></tr><tr><td>2.</td><td>10-15</td></tr></table>',
      '10-15',
    ],
  ] as const) {
    await page.locator('#b').evaluate((board, text) => (board.innerHTML = text), html);
    await sees('b', '.move', last);
  }
  await page.locator('#b').evaluate((board) => (board.textContent = 'W:WK2,K22,K31:BK14'));
  await stands('b', 'W:WK2,K22,K31:BK14');
  await page.locator('#b').evaluate((board) => board.setAttribute('problem', ''));
  await sees('b', '.actions', 'Hint');
});
