// Profiles, files, and what survives a reload, a second tab and a crash.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, it } from 'node:test';
import type { Browser } from 'playwright-core';
import { CANALEJAS, hurry, paste, saveAs } from './support/games';
import { setting, startServer, startSite, type Host } from './support/hosts';
import { launchBrowser, Visitor } from './support/visitor';

const MANNER = { size: 'desktop', input: 'mouse', audited: true } as const;

let browser: Browser;
let server: Awaited<ReturnType<typeof startServer>>;
let site: Host;
let served: Visitor;
let installed: Visitor;

before(async () => {
  [browser, server, site] = await Promise.all([launchBrowser(), startServer(), startSite()]);
  served = await Visitor.arrive(browser, server.url, MANNER);
  installed = await Visitor.arrive(browser, site.url, MANNER);
  await hurry(served);
  await hurry(installed);
});
after(() => Promise.all([browser.close(), server.stop(), site.stop()]));

async function openSettings(visitor: Visitor): Promise<void> {
  await visitor.press(visitor.page.locator('.profile'));
}

async function switchTo(visitor: Visitor, control: string | RegExp): Promise<void> {
  await Promise.all([visitor.page.waitForEvent('load'), visitor.touch(visitor.button(control))]);
  await visitor.settle();
}

void it('keeps a saved game through a killed server', async () => {
  await served.press('Analyse');
  await paste(served, CANALEJAS);
  await saveAs(served, '<img src=x> Canalejas');
  await server.restart();
  await served.reload();
  await served.press('Moves');
  await served.sees(/7\. 20x27 ?31x8/, '.moves');
  await served.press('File');
  await served.sees(/<img src=x> Canalejas/, '.list');
});

void it('shows in one tab what another has changed in the same game', async () => {
  const second = await served.secondTab(`${server.url}#analyse`);
  for (const tab of [served, second]) await tab.press('File', /Canalejas/);
  await served.play('9-13');
  await second.page.locator('.variation').waitFor();
  await second.play('12-16');
  await served.page.locator('.variation').nth(1).waitFor();
  await saveAs(second, 'A copy');
  await served.press('File');
  assert.equal(await served.count('.list li'), 2);
  await second.page.close();
});

void it('shows the data only to a browser that has had the token, and then by a plain bookmark', async () => {
  const bookmark = `${new URL(server.url).origin}/#analyse`;
  assert.equal(served.page.url(), bookmark);
  const stranger = await browser.newPage();
  await stranger.goto(bookmark);
  await stranger.getByText(/Open the whole address/).waitFor();
  await stranger.close();
  const later = new Visitor(await served.page.context().newPage(), MANNER);
  await later.open(bookmark);
  await later.press('File');
  await later.sees(/Canalejas/, '.list');
  await later.page.close();
});

void it('keeps profiles apart', async () => {
  await openSettings(served);
  await served.press('New profile');
  await served.fill('Name', 'Zoë');
  await switchTo(served, 'Create');
  await served.sees(/Zoë/, '.profile');
  await hurry(served);
  await served.press('Analyse', 'File');
  await served.sees(/Saved lately.*None yet/);
  await openSettings(served);
  await switchTo(served, /^Player/);
});

void it('moves everything to the static site and back, and adds nothing twice', async () => {
  const file = await served.download('Export everything');
  await installed.upload('Import a file', file);
  await installed.sees(/Player, in the file, is/, 'dialog');
  await installed.inspect('import');
  await installed.press('Import');
  await installed.sees(/Zoë/, '.list');
  await installed.upload('Import a file', file);
  await installed.hears(/Nothing to add/);
  await installed.press('Analyse', 'File');
  assert.equal(await installed.count('.saved li'), 2);

  await saveAs(installed, 'From the phone');
  await openSettings(installed);
  await served.upload('Import a file', await installed.download('Export everything'));
  await served.press('Analyse', 'File');
  await served.sees(/From the phone/, '.list');
});

void it('refuses a bad file, and keeps what was there', async () => {
  await installed.upload('Import a file', '{"format": "spearhit-data", "version": 1, "profi');
  assert.equal(await installed.count('[role=alert]'), 1);
  await installed.press('Analyse');
  await paste(installed, CANALEJAS);
  await paste(installed, '1. 11-15 22-18 2. 9-13');
  await installed.sees(/9-13 is not legal: 15x22 is compulsory/, 'dialog [role=alert]');
  await installed.press('Close');
  assert.equal(await installed.count('.saved li'), 3);
  await installed.press('Moves');
  await installed.sees(/31x8/, '.moves');
});

void it('opens a UTF-16 file of several games, one of them bad', async () => {
  const games = [
    CANALEJAS,
    '[Event "Bad"]\r\n1. 11-19 *',
    '[Black "Иван"] [White "José"]\r\n1. 9-13 *',
  ];
  await installed.press('File', 'Open or paste');
  await installed.upload(
    'Choose a file',
    Buffer.from(`\ufeff${games.join('\r\n\r\n')}`, 'utf16le'),
  );
  await installed.press('Add them');
  await installed.sees(/1 game could not be read.*11-19/, 'dialog');
  await installed.press('See the games');
  await installed.fill("Player's name", 'jose');
  await installed.settle();
  await installed.press(/Иван/);
  await installed.sees(/^1\. 9-13$/, '.moves');
});

void it('reads the records that version 1 stored', async () => {
  await openSettings(installed);
  await installed.upload('Import a file', readFileSync(join(setting('SAMPLES'), 'export-1.json')));
  await installed.press('Import');
  await switchTo(installed, /^Sample/);
  assert.equal(await installed.page.locator('html').getAttribute('data-theme'), 'contrast');
  await installed.press('Play');
  await installed.sees(/1\. 11-15 22-18/, '.score-sheet');
  await installed.press('Analyse', 'File', /Club night/);
  await installed.sees(/11-16/, '.moves');
  await installed.press('Book');
  await installed.choose('Chart', 'Mine: My openings');
  await installed.sees(/12-16/, '.grid');
  await installed.press('Drill');
  await installed.choose('What to drill', 'Mistakes from my games');
  await installed.press('Learn a new line');
  await installed.play('10-14');
  await installed.sees(/Right, 10-14/);
});
