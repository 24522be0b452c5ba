// Getting the site's files into the browser, and later its new versions.
import { showNotice, showProgress } from "./bar.js";

const HOME = new URL("..", import.meta.url).href;
const NO_ROOM = "This browser has no room for Starkeel, which needs about 40 MB.";
const CUT_OFF = "Starkeel could not be fetched. Check your connection.";
const NOT_ALLOWED = "This browser does not let Starkeel keep its files. Allow site data for this "
  + "address. If you came from inside another app, open the link in your usual browser.";
const NOT_SECURE = "Starkeel can run only at an address that begins with https://.";

// Why the site cannot start, in whole sentences.
export class CannotStart extends Error {}

// Ends when the service worker has every file, and serves this page.
export async function install() {
  if (!isSecureContext || location.protocol === "file:") throw new CannotStart(NOT_SECURE);
  const workers = navigator.serviceWorker;
  if (!workers) throw new CannotStart(NOT_ALLOWED);
  if (!workers.controller) await installAfresh(workers);

  // A tab cannot go on with one version's Python and another's files.
  workers.addEventListener("controllerchange", () => location.reload());
}

async function installAfresh(workers) {
  const news = new BroadcastChannel(`starkeel ${HOME}`);
  await new Promise((resolve, reject) => {
    workers.addEventListener("controllerchange", resolve, { once: true });
    news.onmessage = ({ data: { failure, fetched, total } }) => {
      if (failure) reject(new CannotStart(failure === "QuotaExceededError" ? NO_ROOM : CUT_OFF));
      else showFetched(fetched, total);
    };
    // After a forced reload, it is installed already but has left this page alone.
    workers.register(`${HOME}service-worker.js`).then(
      (registration) => registration.active?.postMessage("claim"),
      (error) => reject(new CannotStart(error instanceof TypeError ? CUT_OFF : NOT_ALLOWED)),
    );
  }).finally(() => news.close());
}

function showFetched(fetched, total) {
  const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
  const words = `Fetching Starkeel, this once: ${megabytes(fetched)} of ${megabytes(total)} MB`;
  showProgress(words, fetched / total);
}

// A new version is fetched in the background. It takes over when asked, or when all tabs close.
export async function offerNewVersions() {
  const registration = await navigator.serviceWorker.ready;
  const offer = () => {
    if (!registration.waiting) return;
    const update = () => registration.waiting?.postMessage("take over");
    showNotice("A new version of this site is ready. Your work stays as it is.", "Update", update);
  };
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  registration.addEventListener("updatefound", watch);
  watch();
  offer();
  registration.update().catch(() => {}); // there may be no connection
}
