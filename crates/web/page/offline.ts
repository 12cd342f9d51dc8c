// The service worker. It keeps a copy of one whole version of the site, so the page works with no network.

/** The build fills these in. */
declare const FILES: string[];
declare const VERSION: string;

interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

/** Other sites may share this host, so the name holds this one's address. */
const PREFIX = `grid ${new URL(".", location.href).href} `;

function on(name: string, handle: (event: WorkerEvent) => void): void {
  self.addEventListener(name, (event) => handle(event as WorkerEvent));
}

async function keep(): Promise<void> {
  const cache = await caches.open(PREFIX + VERSION);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
}

// A new version starts only once no tab shows the old one, so no page mixes the files of two.
async function dropOlder(): Promise<void> {
  const names = (await caches.keys()).filter(
    (it) => it.startsWith(PREFIX) && it !== PREFIX + VERSION,
  );
  await Promise.all(names.map((name) => caches.delete(name)));
  await (self as unknown as { clients: { claim(): Promise<void> } }).clients.claim();
}

async function answer(request: Request): Promise<Response> {
  const cache = await caches.open(PREFIX + VERSION);
  return (await cache.match(request, { ignoreSearch: true })) ?? fetch(request);
}

on("install", (event) => event.waitUntil(keep()));
on("activate", (event) => event.waitUntil(dropOlder()));
on("fetch", (event) => event.respondWith(answer(event.request)));
