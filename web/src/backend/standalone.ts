// Fetches what the static site needs to answer its own requests.

import { Failure } from './types';
import type { Carrier } from './wire';
import type { Shipped } from './worker';
import { workerCarrier } from './workers';

async function download(path: string): Promise<Response> {
  const response = await fetch(path).catch(() => undefined);
  if (response?.ok) return response;
  throw new Failure('system', `Could not fetch ${path}. Check the connection and try again.`);
}

async function compile(): Promise<WebAssembly.Module> {
  // Not compiled as it streams, which needs a content type that some hosts do not send.
  const bytes = await (await download('spearhit.wasm')).arrayBuffer();
  try {
    return await WebAssembly.compile(bytes);
  } catch {
    throw new Failure('system', 'This browser is too old to run the engine. Please update it.');
  }
}

async function downloadTables(): Promise<Shipped[]> {
  const paths = (await (await download('tables.json')).json()) as string[];
  return Promise.all(
    paths.map(async (path) => ({
      path,
      bytes: new Uint8Array(await (await download(path)).arrayBuffer()),
    })),
  );
}

async function load(): Promise<Carrier> {
  const [module, files] = await Promise.all([compile(), downloadTables()]);
  return workerCarrier({ script: 'worker.js', module, files });
}

/** Starts to load at once. If that fails, the next request tries again. */
export function standaloneCarrier(): Carrier {
  let loading: Promise<Carrier> | undefined;
  const loaded = (): Promise<Carrier> => {
    loading ??= load();
    loading.catch(() => (loading = undefined));
    return loading;
  };
  void loaded();
  return async (...request) => (await loaded())(...request);
}

/** Both are missing from a page served without HTTPS, which then works online only. */
export function keepForOffline(): void {
  if (!isSecureContext || !('serviceWorker' in navigator)) return;
  navigator.serviceWorker.register('offline.js').catch(() => undefined);
  // Firefox would ask, so only a page that was installed asks to keep its data for good.
  if (matchMedia('(display-mode: standalone)').matches) void navigator.storage.persist();
}
