// The page that a visitor opens. It starts the web app in a worker, and shows the app's pages in a
// frame, so that Python goes on running from one page to the next. The address of the page on show
// follows the # of its own.
import { hideBar, isShowingTrouble, showProgress, showTrouble } from "./bar.js";
import { CannotStart, install, offerNewVersions } from "./install.js";

const APP = new URL("../app", import.meta.url).href;
const STOPPED = "Starkeel has stopped. What you saved is safe.";
const STORE_CLOSED = "This browser does not let Starkeel open its store, so your saved work "
  + "cannot be shown and nothing can be saved.";
const DOWNLOAD_MS = 60_000; // for the browser to take a file

const frame = document.getElementById("frame");
const preview = document.getElementById("preview");
const reload = () => location.reload();
let hasAskedToPersist = false;

try {
  await start();
} catch (error) {
  if (!(error instanceof CannotStart)) throw error;
  showTrouble(error.message, "Try again", reload);
}

async function start() {
  for (const control of preview.querySelectorAll("input, textarea, select, button")) {
    control.disabled = true;
  }
  showProgress("Loading Starkeel");
  await install();

  showProgress("Starting Python (step 1 of 2)");
  const worker = new Worker(new URL("app-worker.js", import.meta.url), { type: "module" });
  worker.addEventListener("message", ({ data }) => {
    if (data === "python started") showProgress("Opening the shipyard (step 2 of 2)");
  });
  worker.addEventListener("error", () => showTrouble(STOPPED, "Start again", reload));
  navigator.serviceWorker.onmessage = async ({ data: question, ports: [port] }) => {
    port.postMessage(handle(await ask(worker, question), question));
  };

  frame.addEventListener("load", showFrame, { once: true });
  frame.addEventListener("moved", followFrame);
  addEventListener("hashchange", openAddress);
  addEventListener("beforeprint", () => setFrameHeight(frame.contentDocument.body.scrollHeight));
  addEventListener("afterprint", () => setFrameHeight(null));
  openAddress();
}

function ask(worker, question) {
  const channel = new MessageChannel();
  worker.postMessage(question, [channel.port2]);
  return new Promise((resolve) => {
    channel.port1.onmessage = (event) => resolve(event.data);
  });
}

// Do the shell's part of an answer, and return what is left for the frame.
function handle(answer, { method, isNavigation }) {
  const stayOnPage = { status: 204, headers: {} };
  if (answer.isStoreClosed) showTrouble(STORE_CLOSED);
  if (answer.hasSaved && method === "POST") afterSaving();
  if (isNavigation && answer.trouble) {
    showTrouble(answer.trouble);
    return stayOnPage;
  }
  if (isNavigation && answer.headers["content-disposition"]?.startsWith("attachment")) {
    download(answer);
    return stayOnPage;
  }
  return answer;
}

function afterSaving() {
  if (isShowingTrouble()) hideBar();
  if (!hasAskedToPersist) navigator.storage.persist();
  hasAskedToPersist = true;
}

function download({ headers, body }) {
  const link = document.createElement("a");
  link.download = decodeURIComponent(headers["content-disposition"].split("''")[1]);
  link.href = URL.createObjectURL(new Blob([body], { type: headers["content-type"] }));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
}

function openAddress() {
  const asked = new URL(APP + (location.hash.startsWith("#/") ? location.hash.slice(1) : "/")).href;
  const wanted = asked.startsWith(`${APP}/`) ? asked : `${APP}/`;
  if (frame.contentWindow.location.href !== wanted) frame.contentWindow.location.replace(wanted);
}

function showFrame() {
  const scrolled = frame.contentWindow.location.href === `${APP}/` ? scrollY : 0;
  preview.remove();
  frame.hidden = false;
  if (scrolled) frame.contentWindow.scrollTo(0, scrolled);
  frame.contentWindow.focus();
  if (!isShowingTrouble()) hideBar();
  offerNewVersions();
}

function followFrame() {
  const hash = `#${frame.contentWindow.location.href.slice(APP.length)}`;
  if (hash !== location.hash) history.replaceState(null, "", hash);
  document.title = frame.contentDocument.title;
}

// A frame is printed only as far as it shows.
function setFrameHeight(pixels) {
  frame.style.height = pixels === null ? "" : `${pixels}px`;
}
