// The service worker of the static site: it keeps every file, so the page works with no network.
// A new edition takes over only once the old one's tabs are closed, so no tab mixes the two.

declare const SITE_FILES: readonly string[];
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

async function install(): Promise<void> {
  const cache = await caches.open(edition);
  const pages = ['./', ...SITE_FILES.filter((file) => file !== 'index.html')];
  await cache.addAll(pages.map((page) => new Request(page, { cache: 'no-cache' })));
}

async function activate(): Promise<void> {
  const stale = (await caches.keys()).filter((name) => name.startsWith(family) && name !== edition);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function respond(request: Request): Promise<Response> {
  const url = new URL(request.url);
  url.pathname = url.pathname.replace(/\/index\.html$/, '/');
  const options = { cacheName: edition, ignoreSearch: true, ignoreVary: true };
  return (await caches.match(url, options)) ?? fetch(request);
}

self.addEventListener('install', (event) => event.waitUntil(install()));
self.addEventListener('activate', (event) => event.waitUntil(activate()));
self.addEventListener('fetch', (event) => {
  if (event.request.method === 'GET') event.respondWith(respond(event.request));
});

export {};
