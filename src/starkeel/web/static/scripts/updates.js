// Posting the live form, and showing the page that comes back.
import { draft, keepDraft, noteChange, startDraft, whereWorkIs } from "./draft.js";
import { keepFrom } from "./visitor-saves.js";
import { Failure, NoAnswer, fetchPage, inTurn, newsHeader } from "./requests.js";
import { contentsOf, liveForm, main, show, showPart, turnOf } from "./view.js";
import { attempt, clearAllWarnings, warn } from "./warnings.js";

export const MOVED_ON = "The game moved on before your last changes were confirmed as sent.";
const RETRY_MS = 3000;
const LATER_PAUSE_MS = 120;

// The names of the inputs that have changed since the form was last read.
export const editedMeanwhile = new Set();
let refreshesAsked = 0;
let retryTimer;
let laterTimer;
let isCompleting = false;

export function readForm() {
  editedMeanwhile.clear();
  return contentsOf(liveForm());
}

// `pressed` is a button's value. With a ticket, the server acts once however often this is sent.
export async function post(contents, { pressed = "", ticket, action = draft.action } = {}) {
  const body = new URLSearchParams(contents);
  body.set("do", pressed);
  if (ticket) body.set("ticket", ticket);
  // The server draws what is open, and may fold the rest of a large form away.
  const opened = [...main.querySelectorAll("details[open][id]")];
  body.set("opened", opened.map((details) => details.id).join(" "));
  const headers = { "X-Quick": "yes", ...newsHeader() };
  const answer = await fetchPage(action, { method: "POST", body, headers });
  keepFrom(answer.page);
  return answer;
}

// `isChange` makes the answer a step to undo. `keepsValue` protects a box that is being typed in.
export function showAnswer(page, { isChange = false, keepsValue = () => false } = {}) {
  if (!liveForm(page) || turnOf(page) !== draft.turn) {
    showNewTurn(page);
    return;
  }
  show(page, (input) => editedMeanwhile.has(input.name) || keepsValue(input));
  if (isChange) noteChange();
  draft.now = contentsOf(liveForm());
  draft.saved = liveForm().hasAttribute("data-saved") && editedMeanwhile.size === 0;
  if (draft.saved) draft.changed = false;
  keepDraft();

  completeSoon();
}

// The totals come first. What is slow to work out, such as what each part would change, is marked
// data-later, and follows when the typing pauses.
export function completeSoon() {
  clearTimeout(laterTimer);
  if (main.querySelector("[data-later]")) laterTimer = setTimeout(complete, LATER_PAUSE_MS);
}

// What was entered for the last turn is dropped, and the user is told if it was never sent.
export function showNewTurn(page) {
  show(page);
  for (const folded of main.querySelectorAll("[data-folded]")) folded.open = false;
  clearAllWarnings();
  const isExplained = main.querySelector(".notice.bad");
  if (draft.changed && !isExplained) warn("moved on", MOVED_ON);
  if (!liveForm()) return;
  startDraft();
  keepDraft();
}

// Bring the page up to date with the form. Of several refreshes that wait, only the last is made.
export function refreshSoon(typingIn = null) {
  refreshesAsked += 1;
  const own = refreshesAsked;
  inTurn(async () => {
    if (own !== refreshesAsked || !liveForm()) return;
    clearTimeout(retryTimer);
    const explain = (failure) => {
      if (failure instanceof NoAnswer) retryTimer = setTimeout(refreshSoon, RETRY_MS, typingIn);
      return `${failure.message} ${whereWorkIs()}`;
    };
    await attempt("refresh", () => refresh(typingIn), explain, { minor: true });
  });
}

async function refresh(typingIn) {
  const { page } = await post(readForm(), { pressed: draft.saved ? "unchanged" : "" });
  holdRefusal(page);
  const isBeingTyped = (input) => input.name === typingIn && input === document.activeElement;
  showAnswer(page, { keepsValue: isBeingTyped });
}

// A refusal stays until the next press, unless it was about one box, which may now be mended.
export function holdRefusal(page) {
  const fresh = page.getElementById("refusal");
  if (!fresh || fresh.children.length > 0 || turnOf(page) !== draft.turn) return;
  if (!main.querySelector(".fault")) fresh.setAttribute("data-held", "");
}

async function complete() {
  if (isCompleting) {
    completeSoon();
    return;
  }
  isCompleting = true;
  const asked = draft.now;
  try {
    const { page } = await post(asked, { action: `${draft.action}/later` });
    const part = main.querySelector("[data-later]");
    if (part && asked === draft.now) showPart(page, part.id);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    if (error instanceof NoAnswer) retryTimer = setTimeout(refreshSoon, RETRY_MS);
  } finally {
    isCompleting = false;
  }
}
