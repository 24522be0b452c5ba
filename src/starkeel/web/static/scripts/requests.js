// Asking the server for pages, one request at a time.
import { main } from "./view.js";

const PATIENCE_MS = 60_000;

// A request that failed. Its message says why, in a whole sentence.
export class Failure extends Error {}

// The server may or may not have received the request.
export class NoAnswer extends Failure {
  message = "Starkeel is not answering.";
}

let queue = Promise.resolve();
let waiting = 0;
let queuedSoFar = 0;

// Run a step after those before it, so that each reads the form as the last one left it.
export function inTurn(step) {
  waiting += 1;
  queuedSoFar += 1;
  main.setAttribute("aria-busy", true);
  queue = queue
    .then(step)
    .catch(reportError)
    .finally(() => {
      waiting -= 1;
      main.setAttribute("aria-busy", waiting > 0);
    });
}

// For a request that is made out of turn. The function says whether no step has run since.
export function watchQueue() {
  const wasIdle = waiting === 0;
  const queuedBefore = queuedSoFar;
  return () => wasIdle && queuedSoFar === queuedBefore;
}

// Tells the server which state of a game is on show.
export const newsHeader = () => ({ "X-News": main.dataset.news ?? "" });

// There is no page if there is no news. `movedTo` is where the server sent us, if anywhere.
export async function fetchPage(url, options = {}) {
  let response;
  let text;
  try {
    response = await fetch(url, { ...options, signal: AbortSignal.timeout(PATIENCE_MS) });
    text = await response.text();
  } catch (cause) {
    throw new NoAnswer("", { cause });
  }
  if (response.status === 204) return {};
  if (response.status > 500) throw new NoAnswer(); // a tunnel or proxy speaks in its place

  const page = new DOMParser().parseFromString(text, "text/html");
  if (!response.ok) {
    const reason = page.querySelector("#main [role=alert]") ?? page.body;
    throw new Failure(reason.textContent.trim().replace(/\.?$/, "."));
  }
  return { page, movedTo: response.redirected ? response.url : null };
}
