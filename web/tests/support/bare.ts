// The backend in a real browser, with no page on top of it.

import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import type { BrowserContext, Page } from 'playwright-core';
import type { Arguments, Backend } from '../../src/backend';
import { setting } from './hosts';

declare global {
  /** In the tab. */
  const backend: Backend;
  /** Another, as a second tab would have. */
  function connect(): Promise<Backend>;
}

export async function openBare(
  context: BrowserContext,
  url: string,
  standalone: boolean,
): Promise<Page> {
  const body = execFileSync(
    'esbuild',
    ['--bundle', '--format=esm', `--define:STANDALONE=${String(standalone)}`],
    {
      cwd: join(setting('NODE_PATH'), '../src'),
      input:
        "import { connect } from './backend'; connect().then((backend) => { Object.assign(window, { backend, connect }); document.body.id = 'ready'; });",
    },
  );
  const tab = await context.newPage();
  await tab.route('**/app.js', (route) => route.fulfill({ body, contentType: 'text/javascript' }));
  await tab.goto(url);
  await tab.locator('#ready').waitFor({ state: 'attached', timeout: 90_000 });
  // While any route is set, each request's body is copied out to the test.
  await tab.unrouteAll();
  return tab;
}

export type Line = Record<string, unknown>;

export async function firstLine(tab: Page, verb: string, args: Arguments): Promise<Line> {
  const lines = await tab.evaluate(([name, given]) => backend.ask<Line>(name, given), [
    verb,
    args,
  ] as const);
  return lines[0] ?? {};
}

/** Starts an endless search in both workers of the queue, and stops them once each has answered. */
export function abortEndlessSearches(tab: Page): Promise<void> {
  return tab.evaluate(async () => {
    const controller = new AbortController();
    const start = (onLine: () => void): void =>
      void backend
        .ask('analyze', { stream: true }, { signal: controller.signal, onLine })
        .catch(() => undefined);
    await Promise.all([new Promise<void>(start), new Promise<void>(start)]);
    controller.abort();
  });
}
