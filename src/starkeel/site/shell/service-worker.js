// Stands between the site and its host. It keeps every file, so that the site works offline, and
// hands each request of the web app to the Python that runs in an open tab.
/* global SITE */

const HOME = self.registration.scope;
const APP = `${HOME}app`;
const MAIL = `${HOME}mail`;
const CACHE_PREFIX = `starkeel ${HOME} `;
const CACHE = CACHE_PREFIX + SITE.version;
const MEDIA_TYPES = {
  css: "text/css",
  html: "text/html; charset=utf-8",
  js: "text/javascript",
  json: "application/json",
  mjs: "text/javascript",
  png: "image/png",
  svg: "image/svg+xml",
  wasm: "application/wasm",
};
const STATUSES_WITHOUT_BODY = [204, 304];

const filesByAddress = new Map(SITE.files.map((file) => [HOME + file.name, file]));
filesByAddress.set(HOME, filesByAddress.get(`${HOME}index.html`));
// The tab that each frame is in. A browser stops this worker when it is idle, and then it forgets.
const tabOfFrame = new Map();

self.addEventListener("install", (event) => event.waitUntil(keepAllFiles()));
self.addEventListener("activate", (event) => event.waitUntil(dropOlderVersions()));
self.addEventListener("message", (event) => {
  if (event.data === "take over") event.waitUntil(self.skipWaiting());
  if (event.data === "claim") event.waitUntil(self.clients.claim());
});
self.addEventListener("fetch", (event) => {
  const url = new URL(event.request.url);
  const file = filesByAddress.get(url.origin + url.pathname);
  const address = addressInApp(url, event.request.referrer);
  if (file) event.respondWith(keptFile(file));
  else if (url.origin + url.pathname === MAIL) event.respondWith(collectMail(url.searchParams));
  else if (address) event.respondWith(answerFromApp(event, address));
});

// A file is kept under its digest, so a new version fetches only what has changed.
const keyOf = (file) => `${HOME}${file.name}?${file.digest}`;

async function keepAllFiles() {
  const progress = new BroadcastChannel(`starkeel ${HOME}`);
  const total = SITE.files.reduce((sum, file) => sum + file.size, 0);
  let fetched = 0;
  const count = (bytes) => {
    fetched += bytes;
    progress.postMessage({ fetched, total });
  };
  try {
    const cache = await caches.open(CACHE);
    const keep = async (file) => {
      const response = (await caches.match(keyOf(file))) ?? (await download(file, count));
      await cache.put(keyOf(file), response);
    };
    await Promise.all(SITE.files.map(keep));
  } catch (error) {
    progress.postMessage({ failure: error.name });
    throw error;
  }
}

async function download(file, count = () => {}) {
  const response = await fetch(HOME + file.source, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${file.source}: ${response.status}`);
  const counter = new TransformStream({
    transform(chunk, next) {
      count(chunk.length);
      next.enqueue(chunk);
    },
  });
  let stream = response.body.pipeThrough(counter);
  if (file.isPacked) stream = stream.pipeThrough(new DecompressionStream("gzip"));
  const bytes = await new Response(stream).arrayBuffer();

  // Half of an upload must not pass for a version. Some hosts add to pages, and gzip checks itself.
  const isChecked = !file.isPacked && file.name !== "index.html";
  if (isChecked && !(await digestOf(bytes)).startsWith(file.digest)) {
    throw new Error(`${file.source} is of another version`);
  }
  const type = MEDIA_TYPES[file.name.split(".").pop()] ?? "application/octet-stream";
  return new Response(bytes, { headers: { "Content-Type": type } });
}

async function digestOf(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function dropOlderVersions() {
  await self.clients.claim();
  for (const name of await caches.keys()) {
    if (name.startsWith(CACHE_PREFIX) && name !== CACHE) await caches.delete(name);
  }
}

async function keptFile(file) {
  return (await caches.match(keyOf(file), { cacheName: CACHE })) ?? download(file);
}

// A script in one of the app's pages may ask for an address from the root.
function addressInApp(url, referrer) {
  const asked = url.origin + url.pathname + url.search;
  if (asked.startsWith(`${APP}/`)) return asked.slice(APP.length);
  const isFromApp = url.origin === self.location.origin && referrer.startsWith(`${APP}/`);
  return isFromApp ? url.pathname + url.search : null;
}

async function answerFromApp(event, address) {
  const { request } = event;
  // A link that is opened in a new tab needs the shell around it.
  if (request.destination === "document") return Response.redirect(`${HOME}#${address}`, 303);

  const tab = await tabFor(event.clientId);
  if (!tab) return Response.error();
  tabOfFrame.set(event.resultingClientId || event.clientId, tab.id);
  const question = {
    method: request.method,
    address,
    headers: Object.fromEntries(request.headers),
    body: new Uint8Array(await request.arrayBuffer()),
    isNavigation: request.mode === "navigate",
  };
  const { status, headers, body } = await ask(tab, question);
  if (headers.location) return Response.redirect(new URL(headers.location, request.url), status);
  return new Response(STATUSES_WITHOUT_BODY.includes(status) ? null : body, { status, headers });
}

// Any tab could answer, since they share the workspace. But a job is known only to its own.
async function tabFor(askerId) {
  const windows = await self.clients.matchAll(); // the one that was last in use comes first
  const tabs = windows.filter((each) => {
    const url = new URL(each.url);
    return filesByAddress.get(url.origin + url.pathname)?.name === "index.html";
  });
  const own = tabs.find((tab) => tab.id === askerId || tab.id === tabOfFrame.get(askerId));
  return own ?? tabs.find((tab) => tab.visibilityState === "visible") ?? tabs[0];
}

function ask(tab, question) {
  const channel = new MessageChannel();
  tab.postMessage(question, [channel.port2]);
  return new Promise((resolve) => {
    channel.port1.onmessage = (event) => resolve(event.data);
  });
}

// A busy worker asks for its next message: see jobs/mailbox.js.
function collectMail(question) {
  const channel = new BroadcastChannel(question.get("name"));
  channel.postMessage(Number(question.get("patience")));
  return new Promise((resolve) => {
    channel.onmessage = (event) => {
      channel.close();
      resolve(new Response(event.data));
    };
  });
}
