// Fetches what the static site needs to answer its own requests.

import type { TableFiles } from './core';
import { canUseThreads, engineFile } from './engine_file';
import type { HostedTables } from './hosted_tables';
import { Preload } from './preload';
import { Failure } from './types';
import type { Carrier } from './wire';
import { workerCarrier } from './workers';

async function download(path: string): Promise<Response> {
  const response = await fetch(path).catch(() => undefined);
  if (response?.ok) return response;
  throw new Failure('system', `Could not fetch ${path}. Check the connection and try again.`);
}

async function compile(): Promise<WebAssembly.Module> {
  // Not compiled as it streams, which needs a content type that some hosts do not send.
  const bytes = await (await download(engineFile(canUseThreads()))).arrayBuffer();
  try {
    return await WebAssembly.compile(bytes);
  } catch {
    throw new Failure(
      'system',
      WebAssembly.validate(bytes)
        ? "This site's content security policy needs 'wasm-unsafe-eval' for the engine to run."
        : 'This browser is too old to run the engine. Please update it.',
    );
  }
}

/** Undefined if the host has no larger tables. */
export async function downloadHostedList(): Promise<HostedTables | undefined> {
  const { folder, sizes } = (await (await download('endings.json')).json()) as HostedTables;
  return Object.keys(sizes).length > 0
    ? { folder: new URL(folder, document.baseURI).href, sizes }
    : undefined;
}

async function downloadTables(): Promise<TableFiles> {
  const [list, tables, hosted] = await Promise.all([
    download('tables.json'),
    download('tables.bin'),
    downloadHostedList().catch(() => undefined),
  ]);
  const files = (await list.json()) as TableFiles['files'];
  return { files, bytes: new Uint8Array(await tables.arrayBuffer()), hosted };
}

export function standaloneCarrier(): Carrier {
  // The first worker starts while the engine is still on its way.
  const ready = [new Worker('worker.js')];
  ready[0]?.addEventListener('error', () => ready.pop());
  const spawn = (): Worker => ready.pop() ?? new Worker('worker.js');
  const carrier = new Preload(async () => {
    const module = await compile();
    return workerCarrier({ spawn, module, tables: new Preload(downloadTables), keepsGames: true });
  });
  return async (...request) => (await carrier.get())(...request);
}

/** A page that is served without HTTPS has no service worker, and works online only. */
export function keepForOffline(): void {
  if (!isSecureContext || !('serviceWorker' in navigator)) return;
  // A service worker cannot tell whether its pages are isolated.
  navigator.serviceWorker
    .register(canUseThreads() ? 'offline.js?threads' : 'offline.js')
    .catch(() => undefined);
}
