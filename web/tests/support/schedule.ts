import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { setting } from './hosts';
import type { Visitor } from './visitor';

/** Each card's state by a replay of these reviews, which must fit on a command line. */
export function replayed(reviews: readonly string[]): string[] {
  const answer = execFileSync(setting('SPEARHIT'), ['drill', 'cards', '--log', reviews.join('\n')]);
  const lines = answer.toString().split('\n').filter(Boolean);
  return lines.map((line) => (JSON.parse(line) as { state: string }).state).sort();
}

/** The log that Drill gives the scheduler when it is opened, in either build. */
export async function logSent(visitor: Visitor): Promise<string[]> {
  await visitor.press('Play');
  await visitor.page.evaluate(() => {
    const keep = (log: unknown): void => sessionStorage.setItem('test-log', String(log));
    const [post, send] = [Reflect.get(Worker.prototype, 'postMessage'), fetch.bind(window)];
    Worker.prototype.postMessage = function (this: Worker, order: Record<string, string>) {
      if (order.verb === 'drill next') keep(new URLSearchParams(order.form).get('log'));
      post.call(this, order);
    };
    window.fetch = (url, request) => {
      if (url instanceof URL && url.pathname.endsWith('drill/next'))
        keep((JSON.parse(request?.body as string) as { log: string }).log);
      return send(url, request);
    };
    sessionStorage.removeItem('test-log');
  });
  await visitor.press('Drill');
  if (await visitor.button('Stop for now').isVisible()) await visitor.press('Stop for now');
  const log = await visitor.page.evaluate(() => sessionStorage.getItem('test-log'));
  return (log ?? assert.fail('Drill asked for no plan.')).split('\n').filter(Boolean).sort();
}
