// The npm package, packed and installed outside the checkout, in Node and in a browser.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, it } from 'node:test';
import { pathToFileURL } from 'node:url';
import type * as Spearhit from '../../bindings/js/index';
import { CANALEJAS } from './support/games';
import { setting, startSite } from './support/hosts';
import { launchBrowser } from './support/visitor';

const SOURCE = join(setting('NODE_PATH'), '../../bindings/js');
const folder = mkdtempSync(join(tmpdir(), 'spearhit-npm-'));
const DIST = join(folder, 'node_modules/spearhit/dist');

const run = (program: string, ...words: string[]): string =>
  execFileSync(program, words, { cwd: folder, encoding: 'utf8' });

let spearhit: typeof Spearhit;

before(async () => {
  const site = `-DSITE=${setting('SPEARHIT_SITE')}`;
  run('cmake', '-DESBUILD=esbuild', site, '-P', join(SOURCE, 'package.cmake'));
  writeFileSync(join(folder, 'package.json'), '{"type": "module"}');
  const packed = run('npm', 'pack', '--ignore-scripts', '--silent', SOURCE).trim();
  rmSync(join(SOURCE, 'dist'), { recursive: true });
  run('npm', 'install', '--offline', '--no-audit', '--no-fund', `./${packed}`);
  spearhit = (await import(pathToFileURL(join(DIST, 'node.js')).href)) as typeof Spearhit;
});
after(() => rmSync(folder, { recursive: true }));

void it("has the program's version, and an example that finds the losing move and exits", () => {
  const version = run('npm', 'pkg', 'get', 'version', '--prefix', join(DIST, '..'));
  assert.equal(run(setting('SPEARHIT'), '--version'), `spearhit ${version.replaceAll('"', '')}`);
  copyFileSync(join(SOURCE, 'example.js'), join(folder, 'example.js'));
  assert.match(run('node', 'example.js'), /8-11\?\?/);
});

void it('has types that know each verb', () => {
  writeFileSync(
    join(folder, 'typed.ts'),
    `import { createSession, type Verdict } from 'spearhit';
     const session = await createSession();
     export const verdict: Verdict = (await session.ask('analyze', { nodes: 9000 }))[0].verdict;
     // @ts-expect-error
     await session.ask('analyze', { nodes: 'many' });`,
  );
  const tsc = join(setting('NODE_PATH'), '.bin/tsc');
  assert.equal(run(tsc, '--noEmit', '--strict', '--module', 'nodenext', 'typed.ts'), '');
});

void it('rejects with the cause, reports progress and cancels', async () => {
  const session = await spearhit.createSession();
  await assert.rejects(session.ask('moves', { moves: '11-20' }), spearhit.Failure);
  const text = Buffer.from('\uFEFF1. 11-15 *\n1. 11-19 *\n', 'utf16le');
  await assert.rejects(
    session.ask('convert', { text, rules: 'pool' }),
    ({ message, lines }: Spearhit.Failure) => message.includes('11-19') && lines?.length === 1,
  );
  const controller = new AbortController();
  const options = { signal: controller.signal, onProgress: () => controller.abort() };
  await assert.rejects(session.ask('perft', { depth: 30 }, options), { kind: 'cancelled' });
  assert.match(await session.askText('convert', { text: '11-15' }), /1\. 11-15/);
  const endless = session.ask('perft', { depth: 30 });
  session.close();
  await assert.rejects(endless, { kind: 'cancelled' });
  await assert.rejects(session.ask('moves'), { kind: 'usage' });
});

void it('holds a collection of games, which a cancelled request leaves as it was', async () => {
  const session = await spearhit.createSession();
  const importing = session.ask('games import', { text: CANALEJAS });
  const [found] = await session.ask('games find', { player: 'Bea' });
  assert.deepEqual([(await importing)[0]?.added, found?.result], [1, 'white']);
  const controller = new AbortController();
  const deleting = session.ask('games delete', { all: true }, { signal: controller.signal });
  controller.abort();
  await assert.rejects(deleting, { kind: 'cancelled' });
  assert.match(await session.askText('games export'), /Ann.*31x/s);
  assert.deepEqual(await session.ask('games find', { profile: 'Another' }), []);
  await session.ask('games delete', { all: true });
  assert.deepEqual(await session.ask('games find'), []);
  session.close();
});

void it('plays moves in the order asked, all or none, and takes them back', async () => {
  const game = await (await spearhit.createSession()).createGame();
  await assert.rejects(game.play('11-15', '11-15'), { kind: 'input' });
  await assert.rejects(game.undo(), { kind: 'input' });
  await Promise.all([game.play('11-15'), game.play('23-18'), game.undo(), game.play('22-18')]);
  assert.deepEqual([game.legalMoves, game.result], [['15x22'], null]);
});

void it('reviews a game in a browser', async (test) => {
  // The site's files have the same names, so the package's are served in their places.
  const host = await startSite({}, (file) =>
    file === 'index.html'
      ? Buffer.from('<!doctype html>')
      : readFileSync(join(DIST, file === 'app.js' ? 'browser.js' : file)),
  );
  const browser = await launchBrowser();
  test.after(() => Promise.all([browser.close(), host.stop()]));
  const page = await browser.newPage();
  await page.goto(host.url);
  const marks = await page.evaluate<
    string[]
  >(`import('./app.js').then(async ({ createSession }) => {
    const text = ${JSON.stringify(CANALEJAS)};
    const [{ moves }] = await (await createSession()).ask('review', { text, nodes: 20000 });
    return moves.map(({ move, mark }) => move + mark);
  })`);
  assert.ok(marks.includes('8-11??'), marks.join(' '));
});

void it('holds the board for any page, with its engine', async (test) => {
  const html = `<script src="embed.js"></script>
    <spearhit-board problem>B:W16,19,26:B12,18,21</spearhit-board>`;
  const host = await startSite({}, (file) =>
    file === 'index.html' ? Buffer.from(html) : readFileSync(join(DIST, file)),
  );
  const browser = await launchBrowser();
  test.after(() => Promise.all([browser.close(), host.stop()]));
  const page = await browser.newPage();
  await page.goto(host.url);
  await page.getByRole('button', { name: 'Hint' }).click();
  await page.locator('.said', { hasText: 'Move the piece on 21.' }).waitFor({ timeout: 180_000 });
});
