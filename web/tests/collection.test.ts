// The collection and the explorer, on a phone, under `serve` and in the static site.

import assert from 'node:assert/strict';
import { after, afterEach, before, describe, it } from 'node:test';
import type { Browser } from 'playwright-core';
import { addNote, CANALEJAS, hurry, saveAs } from './support/games';
import { startServer, startSite, type Host } from './support/hosts';
import { launchBrowser, Visitor } from './support/visitor';

function game(black: string, white: string, year: number, moves: string): string {
  return `[Event "Club night"] [Date "${year}.??.??"] [Black "${black}"] [White "${white}"]
[GameType "23"]\n${moves}\n`;
}

const FILE = [
  ...Array.from({ length: 22 }, (_, index) =>
    game('José Díaz', `Guest ${index}`, 1950 + index, '1. 11-15 23-19 2. 9-14 22-17 1-0'),
  ),
  game('Diaz, J.', 'Ann', 1940, '1. 9-14 23-19 2. 11-15 {By another order} 27-23 0-1'),
  game('Ann', 'Bea', 1941, '1. 11-15 22-18 2. 15x22 25x18 3. 8-12 29-25 4. 4-8 25-22 5. 9-13 0-1'),
  CANALEJAS,
].join('\n');

let browser: Browser;
before(async () => (browser = await launchBrowser()));
after(() => browser.close());

for (const [build, start] of Object.entries({ server: startServer, site: startSite })) {
  void describe(build, () => {
    let host: Host;
    let visitor: Visitor;
    before(async () => {
      host = await start();
      const manner = { size: 'phone', input: 'touch', audited: build === 'server' } as const;
      visitor = await Visitor.arrive(browser, host.url, manner);
      await hurry(visitor);
    });
    afterEach(() => assert.deepEqual(visitor.faults.splice(0), []));
    after(() => host.stop());

    const type = async (label: string, text: string): Promise<void> => {
      await visitor.fill(label, text);
      await visitor.settle();
    };
    const finds = (games: string): Promise<unknown> =>
      visitor.sees(new RegExp(`^${games}$`), '.collection h2');

    void it('adds a file, reports its bad game, and mends it without adding any twice', async () => {
      await visitor.press('Games');
      await visitor.inspect('games-empty');
      await visitor.upload('Add games from a file', FILE);
      await visitor.sees(/^24 games added.*1 game could not be read.*8-12 is not legal/, 'dialog');
      await visitor.inspect('games-added');
      await visitor.press(/^Mend/);
      await visitor.sees(/^1 game added.*You had 24 games already/, 'dialog');
      await visitor.press('See the games');
      await finds('25 games');
      await visitor.sees(/José Díaz – Guest 21 José Díaz wins · 1971 · Club night/);
      await visitor.inspect('games-list');
      await visitor.press('Next');
      await visitor.reload();
      assert.equal(await visitor.count('.games-found li'), 5);
    });

    // Both builds draw the same page, and search with the same code.
    const once = { skip: build === 'site' };

    void it('searches in every way', once, async () => {
      await type("Player's name", 'DIAZ');
      await finds('23 games');
      await visitor.press('Search');
      await visitor.choose('Result', 'The player lost');
      await visitor.inspect('games-search');
      await visitor.press('Search');
      await finds('1 game');
      await visitor.inspect('games-found');
      await type("Player's name", '');
      for (const [label, text, found] of [
        ['Year, or years as in 1950-1959', '1941-1951', '3 games'],
        ['Position: its moves in any order, or a FEN', '9-14 23-19 11-15', '23 games'],
        ['Event', 'club', '24 games'],
        ['Opponent', 'bea', '2 games'],
      ] as const) {
        await visitor.press('Search');
        await visitor.fill(label, text);
        await visitor.press('Search');
        await finds(found);
        await visitor.press(visitor.page.locator('.badges .button'));
      }
      await visitor.press('Search', 'By the pieces left');
      for (const [label, count] of [
        ["Black's men", '7'],
        ["Black's kings", '0'],
        ["White's men", '8'],
        ["White's kings", '0'],
      ] as const)
        await visitor.choose(label, count);
      await visitor.press('Search');
      await finds('1 game');
      await visitor.press(visitor.page.locator('.badges .button'), 'Search');
      await visitor.choose('Opening', 'Canalejas Shot (1)');
      await visitor.press('Search');
      assert.match(await visitor.download('Export this game'), /31x8/);
      await visitor.press('Remove: Canalejas Shot');
    });

    void it('joins two spellings, and separates them again', once, async () => {
      await visitor.press('Players');
      await visitor.inspect('games-players');
      await visitor.press(/^José Díaz/);
      await visitor.inspect('games-player');
      await visitor.press('Join another spelling');
      await type('Find a player', 'diaz');
      await visitor.press(/^Diaz, J/);
      await visitor.sees(/José Díaz 23 games · also Diaz, J\./);
      await visitor.press(/^José Díaz/, 'Separate Diaz, J.');
      await visitor.sees(/José Díaz 22 games/);
    });

    void it('explores by any order of moves, and opens a game at the position', async () => {
      await visitor.press('Analyse', 'Explore');
      await visitor.sees(/25 games here.*11-15 23 games 22 1 Engine .* 1950: /, '.panel');
      await visitor.inspect('explorer');
      await visitor.press(/^11-15/, /^23-19/, /^9-14/);
      await visitor.sees(/23 games here.*22-17 22 games.*27-23 1 game/, '.panel');
      const fen = await visitor.fen();
      await visitor.press('Whose games: everyone', /^Ann/);
      await visitor.sees(/1 game here of Ann/, '.panel');
      await visitor.inspect('explorer-player');
      await visitor.press('Black');
      await visitor.sees(/0 games here/, '.panel');
      await visitor.press('White', /^Diaz, J\. – Ann/);
      await visitor.reload();
      assert.equal(await visitor.fen(), fen);
      await visitor.sees(/By another order/, '.moves');
      await visitor.press('File');
      assert.equal(await visitor.count('.drafts li'), 1);
      await visitor.press('Moves');
      await addNote(visitor, 'My own note');
      await visitor.press('Explore', 'Whose games: everyone', /^Ann/, /^Diaz, J\. – Ann/);
      await visitor.sees(/My own note/, '.moves');
    });

    void it('lists a game that is saved, and deletes it for good', async () => {
      await visitor.press('File', 'New board');
      await visitor.play('12-16');
      await saveAs(visitor, 'My idea');
      await visitor.press('All my games');
      await finds('26 games');
      if (!(await visitor.count('[aria-label="Delete My idea"]'))) await visitor.press('Next');
      await visitor.press('Delete My idea', 'Delete');
      await finds('25 games');
      await type("Player's name", 'guest');
      await visitor.press('Delete these 22 games', 'Delete');
      await type("Player's name", '');
      await finds('3 games');
      await visitor.press('Analyse', 'File');
      await visitor.sees(/Saved lately.*None yet/);
    });

    void it('shows the words of a file whose alphabet is guessed, before it is added', async () => {
      const ivan = String.fromCharCode(0xe9, 0xd7, 0xc1, 0xce);
      await visitor.press('Games', 'Add games');
      await visitor.upload(
        'Choose a file',
        Buffer.from(game(ivan, 'Ann', 1990, '1. 10-14 *'), 'latin1'),
      );
      await visitor.choose('Alphabet', 'Western European');
      await visitor.sees(/é×ÁÎ/, 'dialog');
      await visitor.choose('Alphabet', 'Russian (KOI8)');
      await visitor.inspect('games-alphabet');
      await visitor.press('Yes, add the games', 'See the games');
      await visitor.sees(/Иван – Ann/);
    });

    void it("keeps to a game's own rules and names of the squares", async () => {
      await visitor.press('Add games');
      await visitor.fill('Or paste games', '[White "Olga"] [Date "1947."] 1. c3-d4 f6-g5 *');
      await visitor.press('Add');
      await visitor.sees(/were read as Russian/, 'dialog');
      await visitor.press('See the games', 'Add games');
      await visitor.choose('Rules, for games that name none', 'Brazilian');
      await visitor.fill('Or paste games', '[White "Rui"] 1. g3-h4 *');
      await visitor.press('Add', 'See the games');
      await visitor.sees(/Olga – Unknown No result · 1947 /);
      await visitor.press('Players', /^Rui/, 'Explore the openings');
      await visitor.sees(/1 game here of Rui g3-h4 1 game/, '.panel');
      await visitor.press('Moves');
      await visitor.sees(/Rules: Brazilian/);
      await visitor.press('Games', 'My games');
    });

    void it('adds nothing when an import is cancelled', async () => {
      const many = Array.from({ length: 60_000 }, (_, index) => `[Round "${index}"] ${CANALEJAS}`);
      await visitor.press('Add games');
      const [chooser] = await Promise.all([
        visitor.page.waitForEvent('filechooser'),
        visitor.touch(visitor.button('Choose a file')),
      ]);
      // The cancel comes from inside the page, so that it cannot be too late.
      await visitor.page.evaluate(() =>
        new MutationObserver((_, observer) => {
          if (!document.querySelector<HTMLProgressElement>('dialog progress')?.value) return;
          observer.disconnect();
          document.querySelector<HTMLElement>('dialog .stack .button')?.click();
        }).observe(document.body, { subtree: true, attributes: true }),
      );
      await chooser.setFiles({
        name: 'many',
        mimeType: 'text/plain',
        buffer: Buffer.from(many.join('\n')),
      });
      await visitor.settle();
      assert.equal(await visitor.count('dialog'), 0);
      await visitor.reload();
      await finds('6 games');
    });
  });
}
