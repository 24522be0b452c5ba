// Every page is rendered on the server. This script fetches pages and merges them into the one on show,
// and keeps what a form holds, with its undo history, in the browser.
import { merge } from "./merge.js";

const UNDO_STEPS = 100;
const LASTING_STEPS = 20; // of those, how many survive a reload: they are copied at each change
const $ = (selector) => document.querySelector(selector);
const liveForm = () => $("form[data-live]");
const contents = (form) => new URLSearchParams([...new FormData(form)].filter(([name]) => name !== "ticket")).toString();
const news = () => ({ "X-News": $("#main").dataset.news ?? "" }); // names the state of the game that is on show

let queue = Promise.resolve();
let waiting = 0;
let editedSince = new Set(); // the inputs that changed while a request was under way
const newId = () => `draft-${Math.random().toString(36).slice(2)}`;
const draft = { id: newId(), past: [], now: null, future: [], typing: null };

// Requests go one at a time, and each reads the form only when its turn comes.
function inTurn(step) {
  $("#main").ariaBusy = ++waiting > 0;
  queue = queue.then(step).catch(complain).finally(() => ($("#main").ariaBusy = --waiting > 0));
}

function complain(error) {
  const unreachable = "Starkeel is not answering. What you entered is kept in this browser.";
  Object.assign($("#trouble"), { hidden: false, textContent: error instanceof TypeError ? unreachable : error.message });
}

async function fetchPage(url, options) {
  const response = await fetch(url, options);
  if (response.ok) $("#trouble").hidden = true;
  if (response.status === 204) return {}; // no news
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  if (!response.ok) throw new Error((page.querySelector("#main [role=alert]") ?? page.body).textContent);
  return { page, movedTo: response.redirected && response.url };
}

function show(page, leave) {
  merge($("#main"), page.querySelector("#main"), leave);
  document.title = page.title;
  filter();
}

// Live forms: each change is posted, and the answer is the page as it should now be.

// The server draws what is open, and may fold the rest of a large form away.
function post(typed, path = "") {
  const [form, body] = [liveForm(), new URLSearchParams(typed)];
  if (!body.get("do")) body.delete("ticket");
  else if (form.elements.ticket) body.set("ticket", form.elements.ticket.value);
  body.set("opened", [...form.querySelectorAll("details[open][id]")].map((each) => each.id).join(" "));
  return fetchPage(form.getAttribute("action") + path, { method: "POST", body, headers: { "X-Quick": "yes", ...news() } });
}

async function update(body, { typing = null, isStep = false } = {}) {
  editedSince = new Set();
  const { page, movedTo } = await post(body);
  if (movedTo) return location.assign(movedTo);
  show(page, (input) => editedSince.has(input.name) || (typing && input === document.activeElement));
  const form = liveForm();
  if (isStep) note(contents(form), null);
  Object.assign(draft, { now: contents(form), saved: "saved" in form.dataset && !editedSince.size });
  keep();
  clearTimeout(update.later);
  if ($("[data-later]")) update.later = setTimeout(completeCatalogue, 120);
}

// The totals come first. What each part would change follows when the typing pauses.
async function completeCatalogue() {
  const asked = contents(liveForm());
  const answer = await post(asked, "/offers").catch(complain);
  if (!answer || asked !== contents(liveForm())) return;
  merge($("#offers"), answer.page.querySelector("#offers"));
  filter();
}

// A run of typing in one box is one step to undo. Saving is none.
function note(now, typing) {
  if (withLasting(draft.now) !== now) {
    if (!typing || typing !== draft.typing) draft.past = [...draft.past, draft.now].slice(-UNDO_STEPS);
    Object.assign(draft, { future: [], typing });
  }
  draft.now = now;
}

function withLasting(body) {
  const values = new URLSearchParams(body);
  for (const input of document.querySelectorAll("[data-lasting]")) values.set(input.name, input.value);
  return values.toString();
}

function keep() {
  const { url, draft: title } = liveForm().dataset;
  const address = url || location.pathname + location.search;
  for (const button of document.querySelectorAll("[data-undo]")) button.disabled = !draft[button.dataset.undo].length;
  const entry = title && draft.past.length && !draft.saved && JSON.stringify({ title, address, now: draft.now });
  try {
    if ((localStorage.getItem(draft.id) ?? draft.entry) !== draft.entry) draft.id = newId(); // another tab has it now
    draft.entry = entry;
    if (entry) localStorage.setItem(draft.id, entry);
    else localStorage.removeItem(draft.id);
    history.replaceState({ ...draft, past: draft.past.slice(-LASTING_STEPS) }, "", address);
  } catch (error) {
    console.warn("The browser would not keep this draft.", error);
  }
}

function step(from) {
  inTurn(() => {
    if (!draft[from].length) return;
    draft[from === "past" ? "future" : "past"].push(draft.now);
    Object.assign(draft, { now: withLasting(draft[from].pop()), typing: null });
    return update(draft.now);
  });
}

// After a reload the tab's own history has the draft. After the tab was closed, the front page links to it.
function resume(form) {
  const [opened, id] = [contents(form), location.hash.slice(1)];
  const entry = localStorage.getItem(id);
  const own = history.state?.now && !history.state.saved ? history.state : null;
  const closed = entry && { id, entry, now: JSON.parse(entry).now, past: [opened], saved: false };
  Object.assign(draft, { now: opened, saved: "saved" in form.dataset }, own ?? closed);
  if (draft.now === opened) keep();
  else inTurn(() => update(draft.now));
}

function listDrafts(panel) {
  for (const key of Object.keys(localStorage).filter((name) => name.startsWith("draft-"))) {
    const { title, address } = JSON.parse(localStorage.getItem(key));
    const item = panel.querySelector("template").content.firstElementChild.cloneNode(true);
    Object.assign(item.querySelector("a"), { textContent: title, href: `${address}#${key}` });
    item.querySelector("button").onclick = () => (localStorage.removeItem(key), item.remove());
    panel.querySelector("ul").append(item);
    panel.hidden = false;
  }
}

// Other ways for a page to change

const turnOf = (page) => page.querySelector("[data-turn]")?.dataset.turn;

async function swap(url, leave) {
  const { page } = await fetchPage(url);
  history.replaceState(history.state, "", url);
  if (turnOf(page) !== turnOf(document)) return moveOn(page);
  page.querySelector("form[data-live]")?.toggleAttribute("data-held"); // with what has been entered in it
  show(page, leave);
}

// While a game's turn stays the same, only its news is replaced.
function poll() {
  const pause = $("#main").dataset.poll;
  if (!pause) return;
  const look = async () => {
    const asked = location.href;
    const { page } = await fetchPage(asked, { headers: news() });
    if (!page || asked !== location.href) return;
    if (!turnOf(page) || turnOf(page) !== turnOf(document)) return moveOn(page);
    for (const part of document.querySelectorAll("[data-polled]")) merge(part, page.getElementById(part.id));
    $("#main").dataset.news = page.querySelector("#main").dataset.news;
  };
  setTimeout(() => (document.hidden ? Promise.resolve() : look()).catch(complain).then(poll), pause);
}

// What was entered for the last turn is forgotten, and a player is shown the new report.
function moveOn(page) {
  if (liveForm() && liveForm().action !== location.href) return location.replace(liveForm().action);
  show(page);
  for (const folded of document.querySelectorAll("[data-folded]")) folded.open = false;
  if (!liveForm()) return;
  Object.assign(draft, { past: [], now: contents(liveForm()), future: [], saved: true });
  keep();
}

function filter() {
  const words = $("[data-filter]")?.value.toLowerCase().split(/\s+/) ?? [];
  for (const item of document.querySelectorAll("[data-findable]")) {
    const text = `${item.textContent} ${item.dataset.findable}`.toLowerCase();
    item.toggleAttribute("hidden", !words.every((word) => text.includes(word)));
  }
}

async function copy(button) {
  const box = button.previousElementSibling;
  box.select();
  await (navigator.clipboard?.writeText(box.value) ?? document.execCommand("copy"));
  button.textContent = "Copied";
  setTimeout(() => (button.textContent = "Copy"), 1500);
}

// The server could only hang up on a file that is too large.
function checkSize(input) {
  const most = Number(input.dataset.bytes);
  input.setCustomValidity(input.files[0]?.size > most ? `This file is over the limit of ${most / 1e6} MB.` : "");
  input.reportValidity();
}

let edits = 0;
document.addEventListener("input", ({ target }) => {
  const form = target.form;
  if (target.matches("[data-filter]")) return filter();
  if (target.matches("[data-bytes]")) return checkSize(target);
  if (!form?.matches("[data-live], [data-instant]")) return;
  const edit = ++edits;
  const typing = target.matches("select, [type=checkbox]") ? null : target.name;
  editedSince.add(target.name);
  if (form.matches("[data-live]")) {
    note(contents(form), typing);
    draft.saved = false;
    keep();
  }
  inTurn(() => {
    if (edit !== edits) return; // a later one is waiting
    if (form.matches("[data-live]")) return update(contents(form), { typing });
    return swap(`?${contents(form)}`, (input) => typing && input === target);
  });
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (submitter?.dataset.confirm && !confirm(submitter.dataset.confirm)) return event.preventDefault();
  if (!form.matches("[data-live]")) return;
  event.preventDefault();
  const pressed = new URLSearchParams({ do: submitter?.value ?? "" });
  inTurn(() => update(`${contents(form)}&${pressed}`, { isStep: true }));
});

// To open what was folded changes nothing, so a form that was saved stays so.
function unfold({ target }) {
  const isWanted = () => target.matches("[open][data-folded]");
  if (isWanted()) inTurn(() => isWanted() && update(`${contents(liveForm())}&do=${draft.saved ? "unchanged" : ""}`));
}
document.addEventListener("toggle", unfold, true);

document.addEventListener("click", (event) => {
  const control = event.target.closest("[data-swap], [data-undo], [data-copy], [data-print]");
  if (!control || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  if (control.matches("[data-swap]")) inTurn(() => swap(control.href));
  else if (control.matches("[data-undo]")) step(control.dataset.undo);
  else if (control.matches("[data-copy]")) copy(control);
  else print();
});

document.addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  const undo = `[data-undo=${event.shiftKey ? "future" : "past"}]`;
  const button = $({ z: undo, y: "[data-undo=future]", s: "button[value=save]" }[key] ?? "#none");
  if (!button || (key !== "s" && event.target.matches("textarea, [type=search]"))) return;
  event.preventDefault();
  button.click();
});

function enter(door) {
  if (!door || !location.hash) return;
  door.token.value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
  door.submit();
}

addEventListener("hashchange", () => (liveForm() ? keep() : enter($("[data-door]"))));
enter($("[data-door]"));
if (liveForm()) resume(liveForm());
if ($("#drafts")) listDrafts($("#drafts"));
poll();
