// The larger endgame tables beside the static site: fetched by the block, kept, and never trusted.

import assert from 'node:assert/strict';
import { after, afterEach, before, beforeEach, it } from 'node:test';
import type { Browser } from 'playwright-core';
import { hurry, paste, SIX_PIECES } from './support/games';
import { startSiteWithEndings } from './support/hosts';
import { launchBrowser, Visitor } from './support/visitor';

const VERDICT = '.engine .badges';
const { won: WON, drawn: DRAWN } = SIX_PIECES;

let browser: Browser;
let visitor: Visitor;
let host: Awaited<ReturnType<typeof startSiteWithEndings>>;
let headers: Record<string, string>;
let serveTable: (table: Buffer) => Buffer;

function isTable(file: string): boolean {
  return file.startsWith('endings/');
}

function refuse(): never {
  throw new Error('The table is missing.');
}

before(async () => {
  browser = await launchBrowser();
});
beforeEach(async () => {
  headers = {};
  serveTable = (table) => table;
  host = await startSiteWithEndings(headers, (file, content) =>
    isTable(file) ? serveTable(content) : content,
  );
  visitor = await Visitor.arrive(browser, host.url, { size: 'phone', input: 'touch' });
  await visitor.page.evaluate(async () => (await navigator.serviceWorker.ready).scope);
  await hurry(visitor);
});
afterEach(async () => {
  await Promise.all([visitor.page.context().close(), host.stop()]);
  assert.deepEqual(visitor.faults, []);
});
after(() => browser.close());

async function analyse(fen: string): Promise<string> {
  await visitor.press('Analyse');
  await paste(visitor, fen);
  assert.equal(await visitor.count('[role=alert]'), 0, await visitor.text());
  return visitor.text(VERDICT);
}

void it('gives a six-piece verdict for under 1 MB, and keeps what it fetched', async (test) => {
  await visitor.press('Analyse');
  assert.ok(!host.sent.splice(0).some(({ file }) => isTable(file)), 'A first visit fetches none.');
  assert.match(await analyse(WON), /Black wins.*Exact/);
  const sent = host.sent.reduce((sum, { bytes }) => sum + bytes, 0);
  test.diagnostic(`${sent} bytes`);
  assert.ok(sent > 0 && sent < 1e6);
  serveTable = refuse;
  await visitor.reload();
  await visitor.sees(/Black wins.*Exact/, VERDICT);
  assert.match(await analyse(DRAWN), /Opinion/);
});

void it('gives an opinion from damaged blocks, and does not keep them', async () => {
  const HEADER_BYTES = 144;
  serveTable = (table) => {
    // The directory stays sound, so that only each block's checksum can tell.
    const start = table.readUIntLE(HEADER_BYTES, 5);
    for (let at = start; at < table.length; at += 3) table.writeUInt8(table.readUInt8(at) ^ 1, at);
    return table;
  };
  assert.match(await analyse(WON), /Opinion/);
  assert.ok(host.sent.some(({ file }) => isTable(file)));
  // The host is mended, but now ignores ranges.
  headers['accept-ranges'] = 'none';
  serveTable = (table) => table;
  assert.match(await analyse(DRAWN), /Draw.*Exact/);
  assert.match(await analyse(WON), /Black wins.*Exact/);
});

void it('keeps them all for use offline, going on after a broken download', async () => {
  const settings = visitor.page.locator('.profile');
  let files = 0;
  serveTable = (table) => (++files > 3 ? table.subarray(1) : table);
  await visitor.press(settings, /Keep them all/);
  await visitor.sees(/Could not fetch all the endings/);
  serveTable = (table) => table;
  await visitor.reload();
  await visitor.inspect('keep-endings');
  await visitor.press(/Keep them all/);
  await visitor.sees(/of up to 6 pieces, are all on this device/);
  serveTable = refuse;
  await visitor.page.context().setOffline(true);
  assert.match(await analyse(DRAWN), /Draw.*Exact/);
  await visitor.reload();
  assert.match(await analyse(WON), /Black wins.*Exact/);
  await visitor.press(settings, 'Remove them', 'Remove');
  await visitor.reload();
  assert.match(await analyse(WON), /Opinion/);
});

void it('deals a six-piece ending to practise, or says why it cannot', async () => {
  await visitor.press('Endings');
  for (const side of ['White', 'Black']) {
    await visitor.choose(`${side} kings`, '2');
    await visitor.choose(`${side} men`, '1');
  }
  serveTable = refuse;
  await visitor.press('Deal a position');
  await visitor.sees(/could not be fetched; check the connection/);
  serveTable = (table) => table;
  await visitor.press('Deal a position');
  await visitor.sees(/(You can win( in \d+ moves?)?|It is a draw with best play)\. Exact/);
});
