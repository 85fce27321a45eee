// Homework goes from an instructor's phone to his pupils' and back, by links alone.

import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, before, it } from 'node:test';
import type { Browser } from 'playwright-core';
import { setting, startServer, startSite, type Host } from './support/hosts';
import { storedRecords } from './support/records';
import { launchBrowser, Visitor } from './support/visitor';

const OWN = `[Title "The <b>Trap</b>"] [Composer "José"] [Goal "win"] [Drill "white"]
[FEN "W:W18,19,21,22,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,9,10,11,12,20"]
3... 19-15 4. 10x19 18-14 5. 9x18 22x8 *

[FEN "W:WK10,14:B5"] *

[Event "Mistyped"] 1. 11-15 22-25 *

[Event "Careless"] 1. 11-16 23-18 2. 16-20 24-19 3. 8-11 *`;

const COLUMN = `[Author "Ann <b>"] [FEN "B:W14,26:B5,27"] 27-31 26-23 31-24 *

[FEN "B:W14,46:B5,27"] *

[FEN "B:W14,26:B5,27"] 27-31 26-23 31-20 *`;

let browser: Browser;
let site: Host;
let server: Host;
let instructor: Visitor;
let ann: Visitor;
let homework: string;
let annsFirst: string;

function arrive(url: string): Promise<Visitor> {
  return Visitor.arrive(browser, url, { size: 'phone', input: 'touch', audited: true });
}

before(async () => {
  [browser, site, server] = await Promise.all([launchBrowser(), startSite(), startServer()]);
  instructor = await arrive(site.url);
});
after(() => Promise.all([browser.close(), site.stop(), server.stop()]));

/** The link in the text message that the open dialog offers. */
async function linkOffered(sender: Visitor): Promise<string> {
  const href = (await sender.button('Text message').getAttribute('href')) ?? '';
  await sender.press('Close');
  return decodeURIComponent(href).split(' ').at(-1) ?? '';
}

async function resultsOf(pupil: Visitor, name: string): Promise<string> {
  await pupil.press('Send my results');
  await pupil.fill('Name', name);
  await pupil.press('Make the link');
  return linkOffered(pupil);
}

void it('lets an instructor pick problems, lines and endings, and gives one short link', async () => {
  await instructor.press('Drill', 'Set homework', 'Add problems', 'Add');
  await instructor.inspect('homework-problems');
  await instructor.sees(/1\. 1-6 26-22/, 'dialog .answer');
  await instructor.press('Done (1 task)', 'Add lines');
  await instructor.choose('Chart', 'Bristol');
  await instructor.press('Add');
  await instructor.inspect('homework-lines');
  await instructor.press('✓ Added', 'Close', 'Add endings', 'Deal a position', 'Add');
  await instructor.inspect('homework-endings');
  await instructor.press('Done (2 tasks)', 'Take out task 2', 'Add your own');
  await instructor.upload('Choose a file', OWN);
  await instructor.sees(/Game 3 was left out\. Line 7, move 1/, '.notice');
  await instructor.reload();
  await instructor.sees(/2\. The <b>Trap<\/b>, by José: White to play and win/);
  await instructor.sees(/4\. Careless: Black to play the line.*The engine thinks that 8-11 loses/);
  await instructor.inspect('homework-draft');
  await instructor.press('For White', 'Send 4 tasks');
  await instructor.fill('Name', 'Week 1');
  await instructor.doubleTap('Make the link');
  await instructor.press('QR code');
  assert.ok(
    await instructor.page.locator('canvas.qr').evaluate((qr: HTMLCanvasElement) => qr.width < 80),
  );
  await instructor.press('Close', 'Send the link');
  homework = await linkOffered(instructor);
  assert.ok(homework.length <= 160, homework);
});

void it("opens as a deck in the pupil's Drill, where a miss outlasts a reload", async () => {
  ann = await arrive(`${homework}.`);
  await ann.sees(/Homework: Week 1 0 of 4 tasks solved/);
  await ann.inspect('homework-deck');
  await ann.press('Start the homework');
  await ann.play('1-6 6-9');
  await ann.sees(/! .*: /, '.remark');
  await ann.press('Next task');
  await ann.play('21-17');
  await ann.reload();
  await ann.press('Stop for now');
  await ann.sees(/1 of 4 tasks solved, and 2 not tried yet/);
  annsFirst = await resultsOf(ann, 'Ann');

  await ann.press(/^2\. The/);
  await ann.play('19-15 18-14 22x15x8');
  await ann.press('Next task');
  await ann.play('10-1');
  await ann.reload();
  await ann.inspect('homework-ending');
  await ann.play('14x5');
  await ann.press('Next task', 'From memory', 'Hint', 'Stop for now');
  await ann.sees(/3 of 4 tasks solved\./);
  await ann.inspect('homework-done');
});

void it('lists who has solved what, and what the class missed most', async () => {
  await instructor.open(await resultsOf(ann, 'Ann'));
  await instructor.sees(/Ann's results are in/, '.notice');

  // Another Ann, at a computer, knows the first problem from Drill and is asked it all the same.
  const namesake = await Visitor.arrive(browser, server.url, { size: 'desktop', input: 'mouse' });
  await namesake.press('Drill');
  await namesake.choose('What to drill', 'Puzzles');
  await namesake.press('Learn a new line');
  await namesake.play('1-6 6-9');
  await namesake.press('Stop for now', 'Paste a link');
  await namesake.fill('The link, or a message that holds it', `For Friday (${homework}), please`);
  await namesake.press('Open it', 'Start the homework');
  await namesake.play('1-6 6-9');
  await namesake.press('Next task', 'Hint', 'Stop for now');
  await instructor.press('Paste a link');
  await instructor.fill('The link, or a message that holds it', await resultsOf(namesake, 'Ann'));
  await instructor.press('Open it');

  await instructor.reload();
  await instructor.sees(
    /^Ann: 3 of 4 Solved: 1, 3 Solved at a later try: 2 Missed: 4 Ann \(2\): 1 of 4 Solved: 1 Missed: 2 Not tried: 3, 4$/,
    '.pupils',
  );
  await instructor.sees(
    /most missed first 2\. The.*?Missed at first by 2 of 2: Ann, Ann \(2\) 4\. Careless/,
  );
  await instructor.inspect('homework-results');
  assert.deepEqual(namesake.faults, []);
});

void it('changes nothing for a damaged, repeated, older or stray link, and says why', async () => {
  const latest = await resultsOf(ann, 'Ann');
  const altered = homework.replace(
    /(h=.{9})(.)/,
    (_, start: string, one) => start + (one === 'a' ? 'b' : 'a'),
  );
  for (const [visitor, link, why] of [
    [instructor, latest, /these results from Ann already/],
    [instructor, annsFirst, /later results from Ann/],
    [instructor, latest.slice(0, -3), /cut short or changed/],
    [ann, homework, /this homework already/],
    [ann, altered, /cut short or changed/],
    [ann, latest, /for your instructor to open/],
  ] as const) {
    await visitor.open(link);
    await visitor.sees(why, '.notice');
  }
  assert.equal((await storedRecords(instructor, 'report')).length, 2);
  assert.equal((await storedRecords(ann, 'homework')).length, 1);
  assert.deepEqual(await storedRecords(ann, 'report'), []);

  await instructor.press('Drill', 'Set homework', 'Delete Week 1', 'Delete');
  await instructor.open(latest);
  await instructor.sees(/not set in this browser/, '.notice');
  assert.deepEqual(await storedRecords(instructor, 'report'), []);
  assert.deepEqual([...instructor.faults, ...ann.faults], []);
});

void it('names each of his own that is lost or spoilt, and prints the rest', async () => {
  await instructor.press('Drill', 'Set homework', 'Add your own');
  await instructor.upload('Choose a file', COLUMN);
  await instructor.sees(/Line 3: game 2: in the FEN tag: there is no square 46/, '.notice');
  await instructor.sees(/1\. By Ann <b>: Black to play 1\. 27-31 26-23 2\. 31-24 For White 2\./);
  await instructor.sees(/2\. 31-20 throws the win away.*Instead, 31-24 wins/);
  await instructor.press('Send 2 tasks');
  await instructor.fill('Name', 'Week <2>');
  await instructor.press('Make the link');
  homework = await linkOffered(instructor);
  await instructor.press('Print its problems');
  await instructor.sees(/solution fails: 2\. Black to play$/, '.notice p');
  const sheet = await instructor.page.locator('iframe').getAttribute('srcdoc');
  assert.match(sheet ?? '', /<h1>Week &lt;2&gt;<.*to play and win.*by Ann &lt;b&gt;.*27-31/s);
});

void it('keeps two pupils on one phone apart, and joins one pupil on two', async () => {
  const phone = await arrive(homework);
  await phone.press('Start the homework', 'Hint', 'Stop for now');
  const tablet = await arrive(homework);
  await tablet.press('Start the homework');
  await tablet.play('27-31 31-24');
  await tablet.press('Stop for now');
  const links = [homework, await resultsOf(phone, 'Ann'), await resultsOf(phone, 'Bob')];
  await instructor.press('Paste a link');
  await instructor.fill('The link, or a message that holds it', links.join('\nMine: '));
  await instructor.press('Open it');
  await instructor.sees(/^Ann's, Bob's results are in\.$/, '.notice p');
  const second = await resultsOf(tablet, 'ann');
  await instructor.open(second);
  await instructor.sees(/are in, as ann \(2\)/, '.notice');
  await instructor.press(/^ann \(2\)/);
  await instructor.inspect('homework-pupil');
  await instructor.field('The same pupil as').selectOption('Ann');
  await instructor.settle();
  await instructor.open(second);
  await instructor.sees(/nothing was changed/, '.notice');
  await instructor.reload();
  await instructor.sees(/^Ann: 1 of 2 Solved at a later try: 1 Not tried: 2 Bob: 0 of/, '.pupils');

  await instructor.press(/^Ann: /, 'These are different pupils');
  await instructor.press(/^Bob: /, 'Delete these results', 'Delete');
  await instructor.sees(/^Ann: 0 of 2 .* ann \(2\): 1 of 2 Solved: 1 Not tried: 2$/, '.pupils');
  assert.deepEqual([...instructor.faults, ...phone.faults, ...tablet.faults], []);
});

void it('opens the records of version 1', async () => {
  await instructor.press(instructor.page.locator('a.profile'));
  const sample = readFileSync(join(setting('SAMPLES'), 'export-1-homework.json'));
  await instructor.upload('Import a file', sample);
  await instructor.press('Import', 'Drill', /^Week 1/);
  await instructor.sees(/White to play and win Solved at a later try/);
  await instructor.press('Set homework', /^Week 1/);
  await instructor.sees(/Иван: 1 of 3 Solved: 1 Missed: 2 Not tried: 3/);
});
