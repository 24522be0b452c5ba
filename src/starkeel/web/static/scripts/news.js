// Changes that come from the server: polling a game or a job, and links that swap one view of a
// page for another.
import { draft, keepDraft, startDraft, whereWorkIs } from "./draft.js";
import { fetchPage, inTurn, newsHeader, watchQueue } from "./requests.js";
import { refreshSoon, showNewTurn } from "./updates.js";
import { contentsOf, liveForm, main, show, showPart, turnOf } from "./view.js";
import { attempt } from "./warnings.js";

let swapsAsked = 0;

export function watchNews() {
  document.addEventListener("click", (event) => {
    const link = event.target.closest("[data-swap]");
    if (!link || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    swapSoon(link.href);
  });
  document.addEventListener("input", ({ target }) => {
    if (!target.form?.hasAttribute("data-instant")) return;
    swapSoon(`?${contentsOf(target.form)}`, (input) => input === target);
  });
  pollLater();
}

// Of several swaps that wait, only the last is made.
function swapSoon(url, keepsValue) {
  swapsAsked += 1;
  const own = swapsAsked;
  const explain = (failure) => `What you chose could not be shown. ${failure.message}`;
  inTurn(async () => {
    if (own !== swapsAsked) return;
    await attempt("swap", () => swap(url, keepsValue), explain);
  });
}

async function swap(url, keepsValue) {
  const { page } = await fetchPage(url);
  history.replaceState(history.state, "", url);
  if (turnOf(page) !== turnOf(document)) {
    showNewTurn(page);
  } else if (liveForm()) {
    showAroundForm(page, keepsValue);
  } else {
    show(page, keepsValue);
  }
}

function pollLater() {
  if (!main.dataset.poll) return;
  const explain = (failure) => `${failure.message} This page may be out of date. ${whereWorkIs()}`;
  setTimeout(async () => {
    if (!document.hidden) await attempt("poll", poll, explain, { minor: true });
    pollLater();
  }, main.dataset.poll);
}

async function poll() {
  const nothingHappenedSince = watchQueue();
  const { page } = await fetchPage(location.href, { headers: newsHeader() });
  if (!page || !nothingHappenedSince()) return;

  if (turnOf(page) !== turnOf(document)) {
    await moveOn(page);
  } else if (liveForm()) {
    showAroundForm(page);
  } else if (turnOf(page)) {
    // The rest of a game's page may be in use.
    for (const part of main.querySelectorAll("[data-polled]")) showPart(page, part.id);
    main.dataset.news = page.getElementById("main").dataset.news;
  } else {
    show(page);
  }
}

// A player is shown the new report, whichever they were reading.
async function moveOn(page) {
  const home = liveForm()?.action;
  if (!home || home === location.href) {
    showNewTurn(page);
    return;
  }
  const latest = await fetchPage(home);
  history.replaceState(history.state, "", home);
  showNewTurn(latest.page);
}

// A form with no changes shows what the server holds. Otherwise the user's changes stay, and the
// server is asked what it now makes of them.
function showAroundForm(page, keepsValue) {
  const isNews = page.getElementById("main").dataset.news !== main.dataset.news;
  const followsServer = isNews && !draft.changed;
  if (!followsServer) liveForm(page)?.setAttribute("data-held", "");
  show(page, keepsValue);
  if (!liveForm()) return;
  if (followsServer) startDraft();
  keepDraft();

  const hasUndrawnParts = main.querySelector("[open][data-folded]");
  if (isNews && (draft.changed || hasUndrawnParts)) refreshSoon();
}
