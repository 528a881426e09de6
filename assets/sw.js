// Keeps one whole version of the site for use offline. The build puts RELEASE above this line: the
// version, and each file's SHA-256. It puts fzstd, a Zstandard decoder, at the end.

const SCOPE = self.registration.scope;
// Other sites may share this origin, and so its caches.
const PREFIX = `fracas:${new URL(SCOPE).pathname}:`;
const CACHE = PREFIX + RELEASE.version;
const PAGE = "index.html";

const storing = new Map();

const address = (name) => SCOPE + name;
const kept = (name, cacheName = CACHE) => caches.match(address(name), { cacheName });
const ourCaches = async () => (await caches.keys()).filter((key) => key.startsWith(PREFIX));

// A name in static/ holds a hash of its contents, so any version's copy of it will do.
async function keptByAnyVersion(name) {
  const own = await kept(name);
  if (own || !name.startsWith("static/")) return own;
  for (const cacheName of await ourCaches()) {
    const response = await kept(name, cacheName);
    if (response) return response;
  }
}

async function isGenuine(name, response) {
  // Some hosts add to a page, so it is known by its version instead of its hash.
  if (name === PAGE) return (await response.text()).includes(RELEASE.version);
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await response.arrayBuffer()));
  const hash = Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
  return hash === RELEASE.hashes[name];
}

const put = async (name, response) => (await caches.open(CACHE)).put(address(name), response);

async function store(name, response) {
  if (!response.ok || !(await isGenuine(name, response.clone()))) {
    throw new Error(`${name} is missing, or belongs to another version`);
  }
  if (name.endsWith(".zst")) {
    // A bundle is kept decompressed, which spares every later start the work.
    const tar = fzstd.decompress(new Uint8Array(await response.arrayBuffer()));
    return put(name, new Response(tar, { headers: { "Content-Type": "application/x-tar" } }));
  }
  // A browser refuses a page that came by way of a redirect.
  return put(name, response.redirected ? new Response(response.body, response) : response);
}

// Whoever else wants the file meanwhile waits for this, instead of downloading it again.
function storeOnce(name, response) {
  const done = response.then((arrived) => store(name, arrived)).finally(() => storing.delete(name));
  storing.set(name, done);
  return done;
}

// The HTTP cache saves a second download, but what it holds may be stale.
async function download(name) {
  const url = name === PAGE ? SCOPE : address(name);
  const near = await fetch(url, { cache: "force-cache" });
  return near.ok && (await isGenuine(name, near.clone())) ? near : fetch(url, { cache: "reload" });
}

async function keep(name) {
  await storing.get(name)?.catch(() => {});
  if (await kept(name)) return;
  const unchanged = await keptByAnyVersion(name);
  await (unchanged ? put(name, unchanged) : (storing.get(name) ?? storeOnce(name, download(name))));
}

// The page goes in last, so that a cache that holds it is whole.
async function keepAll() {
  await Promise.all(Object.keys(RELEASE.hashes).map(keep));
  await keep(PAGE);
}

// An older version stays for as long as a page that may need its files is open.
async function dropOlderVersions() {
  const others = (await ourCaches()).filter((key) => key !== CACHE);
  const pages = await self.clients.matchAll({ includeUncontrolled: true });
  const alone = pages.filter((page) => page.url.startsWith(SCOPE)).length === 1;
  if (alone && !self.registration.installing && !self.registration.waiting) {
    await Promise.all(others.map((key) => caches.delete(key)));
  }
}

async function answer(event, name) {
  await storing.get(name)?.catch(() => {});
  const response = await keptByAnyVersion(name).catch(() => {}); // storage may be out of order
  if (response) return response;
  const fresh = fetch(event.request);
  if (name in RELEASE.hashes && !storing.has(name)) {
    const copy = fresh.then((arrived) => arrived.clone());
    event.waitUntil(storeOnce(name, copy).catch(() => {}));
  }
  return fresh;
}

// The first worker takes over at once and keeps files as the page asks for them. An update takes
// over only when it has everything; if it fails, the browser discards it and tries another time.
self.addEventListener("install", (event) => {
  const prepared = self.registration.active ? keepAll() : Promise.resolve();
  event.waitUntil(prepared.then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));

self.addEventListener("fetch", (event) => {
  const url = event.request.url.split(/[?#]/, 1)[0];
  if (event.request.method !== "GET" || !url.startsWith(SCOPE)) return;
  const name = url.slice(SCOPE.length) || PAGE;
  if (name === PAGE || name in RELEASE.hashes || name.startsWith("static/")) {
    event.respondWith(answer(event, name));
  }
});

// A page sends its version once it is ready, and hears back when all the rest is kept too.
self.addEventListener("message", (event) => {
  const finish = async () => {
    const offline = await keepAll().then(
      () => true,
      () => false,
    );
    if (offline && event.data.pageVersion === RELEASE.version) await dropOlderVersions();
    event.source.postMessage({ offline });
  };
  event.waitUntil(finish());
});
