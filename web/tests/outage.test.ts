// Requests to a `serve` that stops and starts again.

import assert from 'node:assert/strict';
import { it } from 'node:test';
import { serverCarrier, serverTable } from '../src/backend/server';
import { TableStore } from '../src/backend/store';
import { askerOver } from '../src/backend/wire';
import { startServer } from './support/hosts';

const NO_TABS = Object.assign(new EventTarget(), { postMessage: () => undefined });

void it('takes a search up again after a crash, and tells of no line twice', async (test) => {
  const server = await startServer();
  test.after(server.stop);
  const messages: (string | undefined)[] = [];
  let told!: () => void;
  const outage = new Promise<void>((resolve) => (told = resolve));
  const { ask } = askerOver(
    serverCarrier(server.url, undefined, (message) => {
      messages.push(message);
      told();
    }),
  );
  const depths: number[] = [];
  const controller = new AbortController();
  const onLine = ({ depth }: { depth: number }): void => {
    if (depths.push(depth) === 1) void server.restart(() => outage);
    if (messages.length > 0) controller.abort();
  };
  const endless = { stream: true, threads: 1, hash: 1, pieces: 0 };
  await assert.rejects(ask('analyze', endless, { onLine, signal: controller.signal }), /cancelled/);
  assert.deepEqual(depths, [...new Set(depths)]);
  assert.match(messages[0] ?? '', /has stopped/);
  assert.equal(messages.at(-1), undefined);
});

void it('saves once when an answer is lost, and says so when the server stays away', async (test) => {
  const server = await startServer();
  test.after(server.stop);
  const token = (): string => new URL(server.url).searchParams.get('token') ?? '';
  const store = new TableStore(
    serverTable(server.url, token),
    NO_TABS,
    askerOver(serverCarrier(server.url, token)),
  );
  const { id } = await store.createProfile('Ann');
  const send = fetch;
  let lost = 0;
  test.mock.method(globalThis, 'fetch', async (url: URL, request: RequestInit) => {
    const response = await send(url, request);
    if (!url.pathname.endsWith('commit') || lost++ > 0) return response;
    await response.text();
    throw new TypeError('the connection was lost');
  });
  const saved = await store.put(id, 'game', 'a', 'text', 0);
  assert.equal(lost, 2);
  await server.restart(() => assert.rejects(store.put(id, 'game', 'b', 'late'), /has stopped/));
  assert.deepEqual(await store.list(id, 'game'), [saved]);
});
