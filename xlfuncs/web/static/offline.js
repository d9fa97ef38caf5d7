// The static site's service worker: it keeps the page at once, and the engine when it is fetched.

/// <reference lib="webworker" />

const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
/** @type {{edition: string, page: string[], engine: string[], policy: string}} */
const site = JSON.parse("SITE"); // filled in when the site is built

const PREFIX = `xlfuncs ${scope.registration.scope}`;
const PAGE = `${PREFIX} page ${site.edition}`;
// The engine's files have their versions in their names, so a new edition fetches only new ones.
const ENGINE = `${PREFIX} engine`;

/** @param {string} name */
const addressOf = (name) => new URL(name, scope.registration.scope).href;

async function keepPage() {
  const cache = await caches.open(PAGE);
  await cache.addAll(site.page.map((name) => new Request(name, { cache: "reload" })));
  await scope.skipWaiting();
}

async function dropOldEditions() {
  for (const name of await caches.keys()) {
    if (name.startsWith(`${PREFIX} page`) && name !== PAGE) await caches.delete(name);
  }
  const engine = await caches.open(ENGINE);
  for (const request of await engine.keys()) {
    if (!site.engine.map(addressOf).includes(request.url)) await engine.delete(request);
  }
  await scope.clients.claim();
}

/** @param {FetchEvent} event */
async function respond(event) {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname.replace(/\/$/, "/index.html");
  const isEngine = site.engine.map(addressOf).includes(address);
  const cache = await caches.open(isEngine ? ENGINE : PAGE);
  let response = await cache.match(address);
  if (!response) {
    response = await fetch(event.request);
    if (!isEngine || !response.ok) return response;
    event.waitUntil(cache.put(address, response.clone()));
  }
  // A worker does not inherit its page's policy, and a static host sends none.
  const headers = new Headers(response.headers);
  if (event.request.destination === "worker") headers.set("Content-Security-Policy", site.policy);
  return new Response(response.body, { headers });
}

scope.addEventListener("install", (event) => event.waitUntil(keepPage()));
scope.addEventListener("activate", (event) => event.waitUntil(dropOldEditions()));
scope.addEventListener("fetch", (event) => event.respondWith(respond(event)));
