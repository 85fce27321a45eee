// From a file of games to drilling a cook for one of its players, on a phone.

import assert from 'node:assert/strict';
import { after, before, it } from 'node:test';
import type { Browser } from 'playwright-core';
import { hurry } from './support/games';
import { startServer, startSite } from './support/hosts';
import { launchBrowser, Visitor } from './support/visitor';

const SHOT = '11-16 23-18 16-20 24-19 8-11 19-15 10x19 18-14 9x18 22x8 4x11 27-24 20x27 31x8 0-1';
const GAMES = [SHOT, SHOT, '11-16 24-20 16-19 23x16 12x19 22-18 1-0', '9-13 22-18 10-15 1-0']
  .map((moves, round) => `[Black "Ann"] [White "Bea"] [Round "${round + 1}"]\n1. ${moves}\n`)
  .join('\n');

let browser: Browser;

before(async () => (browser = await launchBrowser()));
after(() => browser.close());

async function prepareForAnn(url: string): Promise<Visitor> {
  const visitor = await Visitor.arrive(browser, url, {
    size: 'phone',
    input: 'touch',
    audited: true,
  });
  await hurry(visitor);
  await visitor.press('Games');
  await visitor.upload('Add games from a file', GAMES);
  await visitor.press('Prepare for a player', 'Prepare for Ann');
  return visitor;
}

for (const [name, start] of [
  ['the static site', startSite],
  ['serve', startServer],
] as const)
  void it(`prepares for a player and drills a cook, in ${name}`, async (test) => {
    const host = await start();
    test.after(host.stop);
    const visitor = await prepareForAnn(host.url);
    await visitor.sees(/Against Ann Print They have Black \(4\) From 4 games/);
    await visitor.sees(/The trap is 3\. 8-11\? \(already played in 2 games\)/);
    await visitor.sees(/11-16 in 3 of 4 games: won 1, drew 0, lost 2/);
    await visitor.sees(/Allowing a shot In 2 of 4 games/);
    await visitor.inspect('prepare');

    await visitor.press('Add to repertoire', 'Start a repertoire for White', 'Open it');
    await visitor.sees(/V2 .*8-11 19-15 10x19/);
    await visitor.page.goBack();

    await visitor.press('Print');
    assert.match((await visitor.page.locator('iframe').getAttribute('srcdoc')) ?? '', /<svg/);
    await visitor.press('Drill this');
    await visitor.sees(/Against Ann: 1\. 11-16 23-18/);

    await visitor.page.goBack();
    await visitor.press(/Allowing a shot/);
    assert.equal(
      await visitor.fen(),
      'B:W18,19,21,22,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12,20',
    );
    await visitor.page.goBack();
    await visitor.press('This is me');
    await visitor.reload();
    await visitor.sees(/My weaknesses .* Ideas that you get wrong/);
    await visitor.inspect('my-weaknesses');
    await visitor.press('Drill my mistakes');
    await visitor.sees(/positions? kept in Drill/);
    await visitor.press('Drill this');
    await visitor.sees(/A cook to meet: .* You have Black/);
    assert.deepEqual(visitor.faults, []);
  });

void it('keeps its findings when stopped, and carries on', async (test) => {
  const host = await startServer();
  test.after(host.stop);
  const visitor = await prepareForAnn(host.url);
  await visitor.press(visitor.page.locator('.profile'), 'Long');
  await visitor.press('Games', 'Players');
  await visitor.touch(visitor.button('Prepare for Bea'));
  await visitor.page
    .getByText(/in 2 of 3 games/)
    .first()
    .waitFor();
  await visitor.press('Stop');
  await visitor.sees(/Habits .* Carry on/);
  await hurry(visitor);
  await visitor.page.goBack();
  await visitor.press('Carry on');
  await visitor.sees(/Against Bea .* Drill this/);
  assert.equal(await visitor.button('Carry on').count(), 0);
});
