/**
 * The service worker, which keeps one version of the site whole. The page names its other files by
 * their contents and reads them as it opens, so an update changes nothing under an open page.
 */

/** From build.js: the integrity of each file that the page names, and a line that only it has. */
declare const SITE: { files: Record<string, string>; mark: string };

interface WorkerEvent {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

declare const self: {
  skipWaiting(): Promise<void>;
  clients: { claim(): Promise<void> };
  addEventListener(name: string, listener: (event: WorkerEvent) => void): void;
};

const HOME = new URL('./', location.href).href;
const PREFIX = `marengo ${HOME} `;
const CACHE = PREFIX + SITE.mark;

/** It fails, and the old version stays, while the host has only a part of the new one. */
async function install(): Promise<void> {
  const page = await fetch(`${HOME}index.html`, { cache: 'reload' });
  const text = await page.text();
  if (!text.includes(SITE.mark)) throw new Error('the host has another version of the page');
  const cache = await caches.open(CACHE);
  const files = Object.entries(SITE.files);
  await cache.addAll(files.map(([name, integrity]) => new Request(name, { integrity })));
  // Made anew, since a page cannot be opened from a response that was redirected.
  await cache.put(HOME, new Response(text, { headers: { 'Content-Type': 'text/html' } }));
  await self.skipWaiting();
}

/** The version before stays, for a page that is opening just now. */
async function activate(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function respond(request: Request): Promise<Response> {
  const address = request.url.replace(/[?#].*/s, '');
  const isPage = address === HOME || address === `${HOME}index.html`;
  const kept = await (isPage ? caches.match(HOME, { cacheName: CACHE }) : caches.match(address));
  return kept ?? fetch(request);
}

self.addEventListener('install', (event) => event.waitUntil(install()));
self.addEventListener('activate', (event) => event.waitUntil(activate()));
self.addEventListener('fetch', (event) => {
  // The folder may hold other things too.
  const name = event.request.url.slice(HOME.length);
  if (event.request.url.startsWith(HOME) && /^(index\.html|marengo-\w+\.\w+)?([?#]|$)/.test(name))
    event.respondWith(respond(event.request));
});

export {};
