// A short way through every screen and print page, for a browser that the tours cannot drive.

import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { CANALEJAS, SIX_PIECES } from './games';
import type { Host } from './hosts';
import { comesToRest, uncoveredCentre } from './in_page';
import type { Driver } from './other_browsers';

const PATIENCE_MILLISECONDS = 180_000;
/** Longer than a double click. */
const BETWEEN_CLICKS_MILLISECONDS = 550;

let driver: Driver;

async function settle(): Promise<void> {
  assert.ok(
    await driver.evaluate(comesToRest, PATIENCE_MILLISECONDS),
    'The page never came to rest.',
  );
}

function textOf(selector: string): Promise<string> {
  return driver.evaluate(
    (css) =>
      (document.querySelector<HTMLElement>(css)?.innerText ?? '')
        .replace(/\u2060/g, '')
        .replace(/\s+/g, ' '),
    selector,
  );
}

async function sees(pattern: RegExp, selector = '#app'): Promise<void> {
  assert.match(await textOf(selector), pattern);
}

/** Buttons by their text or label, and squares by their numbers. */
async function press(...names: (string | number)[]): Promise<void> {
  for (const name of names) {
    await driver.evaluate((wanted) => {
      const within = document.querySelector('dialog') ?? document;
      const isNamed = (control: Element): boolean =>
        [control.textContent.trim(), control.ariaLabel].includes(String(wanted));
      const found =
        typeof wanted === 'number'
          ? within.querySelector(`[data-square="${wanted}"]`)
          : [...within.querySelectorAll('button, a')].find(isNamed);
      Object.assign(window, { wanted: found ? [found] : [] });
    }, name);
    // The function travels as its text, so it is given the element there.
    const locate = Object.assign(() => uncoveredCentre([]), {
      toString: () => `() => (${String(uncoveredCentre)})(window.wanted)`,
    });
    const point = await driver.evaluate(locate, null);
    if (!point) assert.fail(`${name} is missing or covered in: ${await textOf('#app')}`);
    await driver.click(point.x, point.y);
    await setTimeout(typeof name === 'number' ? 100 : BETWEEN_CLICKS_MILLISECONDS);
    await settle();
  }
}

async function enter(selector: string, text: string): Promise<void> {
  await driver.evaluate(
    ([css = '', value = '']) => {
      const field = document.querySelector<HTMLInputElement>(css);
      if (field) field.value = value;
      field?.dispatchEvent(new Event('change'));
    },
    [selector, text],
  );
  await settle();
}

async function reload(): Promise<void> {
  await driver.reload();
  await settle();
}

/** Presses a button that prints, and gives what would go to the printer, with its styles in force. */
async function printed(button: string): Promise<string> {
  await driver.evaluate(() => {
    const toPrint = new Promise<string>((resolve) => {
      Object.defineProperty(HTMLIFrameElement.prototype, 'contentWindow', {
        configurable: true,
        get(this: HTMLIFrameElement) {
          const page = this.contentDocument;
          const styled = page?.styleSheets[0]?.cssRules.length ? 'styled' : 'unstyled';
          return {
            print: () =>
              resolve(
                `${styled}, ${page?.querySelectorAll('figure svg').length ?? 0} diagrams: ${page?.body.textContent ?? ''}`,
              ),
          };
        },
      });
    });
    Object.assign(window, { toPrint });
  }, null);
  await press(button);
  return driver.evaluate(() => Reflect.get(window, 'toPrint') as Promise<string>, null);
}

const FLOWS: Record<string, () => Promise<void>> = {
  'plays the engine, and keeps the game over a reload': async () => {
    await press('Player: profile and settings', 'Quick', 'Animate moves', 'Play', 11, 15);
    await reload();
    await sees(/^1\.\s11-15 \d+-\d+$/, '.score-sheet');
  },
  'opens, annotates, reviews and prints a game': async () => {
    await press('Analyse', 'File', 'Open or paste');
    await enter('dialog textarea', CANALEJAS);
    await press('Open', 'Forward one move', 22, 17, 'Note');
    await enter('dialog textarea', 'The quiet way');
    await press('Keep the note');
    await reload();
    await sees(/22-17 ?The quiet way/, '.variation');
    await sees(/Opinion/, '.engine');
    await press('File', 'Share or print');
    assert.match(await printed('Print'), /^styled.*19-15.*The quiet way/s);
    await press('Close', 'Review', 'Review this game');
    await sees(/8-11\?/);
  },
  'imports games, and searches them after a reload': async () => {
    await press('Games');
    await press(/Paste games, or name their rules/.exec(await textOf('#app'))?.[0] ?? 'Add games');
    await enter(
      'dialog textarea',
      `[Black "Núñez"] 1. 11-16 24-19 2. 9-14 *
       [Black "Núñez"] 1. 11-15 *
       [Black "Bea"] 1. 11-16 24-19 2. 9-14 *`,
    );
    await press('Add');
    await sees(/3 games added/, 'dialog');
    await press('See the games');
    await reload();
    await press('Search');
    await enter('dialog [name=player]', 'nunez');
    await enter('dialog [name=position]', '9-14 24-19 11-16');
    await press('Search');
    await sees(/^ ?Núñez – Unknown No result ?$/, '.games-found');
  },
  'reads and prints a chart of the book': async () => {
    await press('Book', 11, 16);
    await sees(/M 1: 11-16/);
    await press('Share or print');
    assert.match(await printed('Print'), /^styled.*General Cooks.*\[proved\]/s);
    await press('Close');
  },
  'drills a line, and prints puzzles': async () => {
    await press('Drill', 'Learn a new line', 'Next move');
    await sees(/General Cooks/);
    await press('Stop for now');
    await enter('main select', 'puzzles');
    assert.match(await printed('Print a sheet of puzzles'), /^styled, 9 diagrams/);
  },
  'plays an ending from the tables': async () => {
    await press('Endings', 'Lone king', "The book's position", 21, 14);
    await sees(/You can hold out for \d+ moves\. Exact 21-14/);
  },
};

async function analyse(fen: string): Promise<void> {
  await press('Analyse', 'File', 'Open or paste');
  await enter('dialog textarea', fen);
  await press('Open');
}

/** Puts a problem into the page as another site would, and has the engine give a hint. */
async function embeddedBoard(): Promise<void> {
  const said = await driver.evaluate(async (patience) => {
    const board = document.createElement('spearhit-board');
    board.toggleAttribute('problem');
    board.textContent = 'B:W16,19,26:B12,18,21';
    document.body.append(
      board,
      Object.assign(document.createElement('script'), { src: 'embed.js' }),
    );
    const find = (css: string): HTMLElement | null | undefined =>
      board.shadowRoot?.querySelector(css);
    for (const end = Date.now() + patience; Date.now() < end && !find('.ring, .bad');) {
      if (find('.square')) find('.actions .button')?.click();
      await new Promise((resolve) => window.setTimeout(resolve, 200));
    }
    return find('.said')?.textContent;
  }, PATIENCE_MILLISECONDS);
  assert.equal(said, 'Move the piece on 21.');
}

/** For the static site with larger tables beside it. WebKit's driver has only private windows. */
export const siteFlows = (isPrivate: boolean): Record<string, (host: Host) => Promise<void>> => ({
  ...FLOWS,
  'runs a board for any page': embeddedBoard,
  'fetches a six-piece ending, and then keeps them all': async (host: Host) => {
    await analyse(SIX_PIECES.won);
    await sees(/Black wins ?Exact/, '.engine');
    await press('Player: profile and settings');
    await press(/Keep them all \(\d+ MB\)/.exec(await textOf('#app'))?.[0] ?? 'Keep them all');
    if (isPrivate) {
      await sees(/would not keep the endings/);
      return reload();
    }
    await host.stop();
    await analyse(SIX_PIECES.drawn);
    await sees(/Draw ?Exact/, '.engine');
  },
});

export function mainFlows(
  title: string,
  startBrowser: () => Promise<Driver>,
  start: () => Promise<Host>,
  flows: Record<string, (host: Host) => Promise<void>> = FLOWS,
): void {
  void describe(title, () => {
    let host: Host | undefined;
    before(async () => {
      driver = await startBrowser();
      host = await start();
      await driver.open(host.url);
      await settle();
    });
    after(() => Promise.all([host && driver.close(), host?.stop()]));
    for (const [name, flow] of Object.entries(flows))
      void it(name, async () => {
        await reload();
        await flow(host ?? assert.fail());
        assert.equal(await textOf('[role=alert]'), '');
      });
  });
}
