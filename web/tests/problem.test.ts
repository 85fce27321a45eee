// Checking a composed problem and making a diagram, on a phone.

import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { after, before, it } from 'node:test';
import type { Browser } from 'playwright-core';
import { hurry, paste } from './support/games';
import { startServer, type Host } from './support/hosts';
import { launchBrowser, Visitor } from './support/visitor';

const RACE = 'B:W14,26:B5,27';

let browser: Browser;
let host: Host;
let visitor: Visitor;

before(async () => {
  [browser, host] = await Promise.all([launchBrowser(), startServer()]);
  const manner = { size: 'phone', input: 'touch', audited: true } as const;
  visitor = await Visitor.arrive(browser, host.url, manner, (context) =>
    context.grantPermissions(['clipboard-read', 'clipboard-write']),
  );
  await hurry(visitor);
});
after(async () => {
  await Promise.all([browser.close(), host.stop()]);
  assert.deepEqual(visitor.faults, []);
});

void it('asks for a position, names the spoilt move, and shows the right one', async () => {
  await visitor.press('Analyse', 'File', 'Check a problem');
  await visitor.sees(/First set up the position/);
  await paste(visitor, `[Author "Ann <b>"][FEN "${RACE}"] 27-31 26-23 31-20 *`);
  await visitor.press('File', 'Check a problem');
  await visitor.sees(/Unsound Exact Winning first move: 27-31\./);
  await visitor.inspect('problem-unsound');
  await visitor.press(/31-.20 throws the win away.*31-.24 wins/);
  assert.equal(await visitor.fen(), 'B:W14,23:B5,K31');
  await visitor.inspect('problem-flaw');
  assert.equal(await visitor.button('Print').getAttribute('aria-disabled'), 'true');
});

void it('gives its own solution, keeps it over a reload, and prints it with its credits', async () => {
  await visitor.press('Use my solution');
  await visitor.reload();
  await visitor.sees(/Sound Exact Winning first move: 27-31\..*Solution: 27-31 26-23 31-24/);
  await visitor.inspect('problem-sound');
  await visitor.press('Print');
  await visitor.fill('Title', 'Tuesday');
  await visitor.press('Print');
  const sheet = await visitor.page.locator('iframe').getAttribute('srcdoc');
  assert.match(sheet ?? '', /<h1>Tuesday<.*by Ann &lt;b&gt;.*Answers.*27-31/s);
});

void it('goes into homework', async () => {
  await visitor.press('Add to homework');
  await visitor.fill('Title', 'The race');
  await visitor.press('Add to homework', 'See it');
  await visitor.sees(/The race, by Ann <b>/);
});

void it('saves and copies a diagram with its options', async () => {
  await visitor.press('Analyse', 'File', 'Share or print', 'Diagram', 'Newsprint');
  await visitor.fill('Caption', 'No. 1 <by> Ann');
  await visitor.fill('Arrows', '27-99');
  await visitor.settle();
  await visitor.sees(/Arrows: .*99/);
  await visitor.fill('Arrows', '27-31');
  await visitor.settle();
  await visitor.inspect('diagram');
  assert.match(await visitor.download('Save SVG'), /^<svg.*No\. 1 &lt;by&gt; Ann/s);
  const [download] = await Promise.all([
    visitor.page.waitForEvent('download'),
    visitor.press('Save PNG'),
  ]);
  const png = await readFile(await download.path());
  assert.deepEqual([png.toString('latin1', 1, 4), png.readUInt32BE(16)], ['PNG', 1640]);
  await visitor.press('Copy');
  const copied = await visitor.page.evaluate(async () => {
    const [item] = await navigator.clipboard.read();
    return item && (await createImageBitmap(await item.getType('image/png'))).width;
  });
  assert.equal(copied, 1640);
});
