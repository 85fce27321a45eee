// The whole page, gone through by one kind of visitor.

import assert from 'node:assert/strict';
import { after, before, describe, it } from 'node:test';
import type { Browser } from 'playwright-core';
import { analyse } from '../journeys/analyse';
import { board, lesson } from '../journeys/board';
import { book } from '../journeys/book';
import { drill } from '../journeys/drill';
import { endings } from '../journeys/endings';
import { play } from '../journeys/play';
import { hurry } from './games';
import type { Host } from './hosts';
import { launchBrowser, Visitor, type Manner } from './visitor';

const JOURNEYS = { lesson, board, analyse, book, drill, endings, play };

export function tour(
  title: string,
  start: () => Promise<Host>,
  manner: Manner,
  prepare?: (visitor: Visitor, host: Host) => Promise<void>,
): void {
  void describe(title, () => {
    let browser: Browser | undefined;
    let host: Host | undefined;
    let visitor: Visitor;
    before(async () => {
      host = await start();
      browser = await launchBrowser();
      visitor = await Visitor.arrive(browser, host.url, manner);
      await prepare?.(visitor, host);
      await hurry(visitor);
      await visitor.inspect('settings');
    });
    after(() => Promise.all([browser?.close(), host?.stop()]));
    for (const [name, journey] of Object.entries(JOURNEYS)) {
      void it(name, async () => {
        await journey(visitor).catch(async (error: unknown) => {
          // A dialog left open would fail every later journey too.
          await visitor.reload();
          throw error;
        });
        assert.deepEqual(visitor.faults.splice(0), []);
      });
    }
  });
}
