// The service worker of the static site: it keeps every file, so the page works with no network.
// A new edition takes over only once the old one's tabs are closed, so no tab mixes the two.

import { engineFile } from './engine_file';

/** The SHA-256 of each, in hexadecimal. */
declare const SITE_FILES: Readonly<Record<string, string>>;
declare const SITE_EDITION: string;

// TypeScript cannot hold a page's types and a service worker's at once; these are the few we use.
interface WorkerEvent {
  readonly request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

declare const self: {
  readonly registration: { readonly scope: string };
  readonly clients: { claim(): Promise<void> };
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

// Other sites may share this host's caches.
const family = `spearhit ${self.registration.scope} `;
const edition = family + SITE_EDITION;

async function isSound(file: string, response: Response): Promise<boolean> {
  const digest = await crypto.subtle.digest('SHA-256', await response.clone().arrayBuffer());
  const digits = Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, '0'));
  return digits.join('') === SITE_FILES[file];
}

/** A host may answer with a file of another edition, or cut one short, and a cache may decay. */
async function soundCopy(file: string): Promise<Response> {
  const cache = await caches.open(edition);
  const address = file === 'index.html' ? './' : file;
  const kept = await cache.match(address, { ignoreVary: true });
  if (kept && (await isSound(file, kept))) return kept;
  const fetched = await fetch(address, { cache: 'no-cache' });
  if (!(await isSound(file, fetched))) throw new Error(`${file} is not this edition's`);
  await cache.put(address, fetched.clone());
  return fetched;
}

async function install(): Promise<void> {
  // The detector of encodings and the board for other pages are seldom wanted, so they are kept at
  // their first use.
  const needed = (file: string): boolean =>
    file.endsWith('.wasm')
      ? file === engineFile(location.search === '?threads')
      : !/^(detect|embed)/.test(file);
  await Promise.all(Object.keys(SITE_FILES).filter(needed).map(soundCopy));
}

async function activate(): Promise<void> {
  const stale = (await caches.keys()).filter((name) => name.startsWith(family) && name !== edition);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function respond(request: Request): Promise<Response> {
  const { origin, pathname } = new URL(request.url);
  const file = (origin + pathname).replace(self.registration.scope, '') || 'index.html';
  // With no sound copy to be had, the host's own answer is better than none.
  return file in SITE_FILES ? soundCopy(file).catch(() => fetch(request)) : fetch(request);
}

self.addEventListener('install', (event) => event.waitUntil(install()));
self.addEventListener('activate', (event) => event.waitUntil(activate()));
self.addEventListener('fetch', (event) => {
  if (event.request.method === 'GET') event.respondWith(respond(event.request));
});
