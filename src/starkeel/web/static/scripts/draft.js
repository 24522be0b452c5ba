// What the live form holds, with its steps to undo. The tab's history keeps it through a reload.
// If the form has a title in data-draft, local storage keeps it after the tab is closed.
import { ifAllowed, newDraftId, readDraft, removeDraft, storeDraft } from "./storage.js";
import { contentsOf, liveForm, turnOf } from "./view.js";
import { clearWarning, warn } from "./warnings.js";

const UNDO_STEPS = 100;
const UNDO_STEPS_KEPT = 20; // through a reload; they are copied at each change

export const draft = {
  id: newDraftId(),
  action: "", // where the contents are posted: they mean nothing to any other form
  turn: "",
  now: "",
  past: [],
  future: [],
  typingIn: null, // a run of typing in one box is one step to undo
  changed: false, // it holds work that the server lacks
  saved: false, // the server has said that it holds just this
  unanswered: null, // a press that the server may or may not have received
  time: 0, // when it was last stored
};
let isStored = false;

// Start again from what the page shows.
export function startDraft() {
  const form = liveForm();
  draft.past = [];
  draft.future = [];
  draft.typingIn = null;
  draft.changed = false;
  draft.unanswered = null;
  draft.action = form.getAttribute("action");
  draft.turn = turnOf(document);
  draft.now = contentsOf(form);
  draft.saved = form.hasAttribute("data-saved");
}

// Note a change that the user made, as a step to undo.
export function noteChange(typingIn = null) {
  const now = contentsOf(liveForm());
  if (now === draft.now) return;
  if (!typingIn || typingIn !== draft.typingIn) {
    draft.past = [...draft.past, draft.now].slice(-UNDO_STEPS);
  }
  draft.future = [];
  draft.typingIn = typingIn;
  draft.now = now;
  draft.changed = true;
  draft.saved = false;
}

// Store the draft, and make the page tell the truth about it.
export function keepDraft() {
  const form = liveForm();
  if (!form) return;
  const address = form.dataset.url || location.pathname + location.search;
  store(form.dataset.draft, address);
  const state = { ...draft, past: draft.past.slice(-UNDO_STEPS_KEPT) };
  ifAllowed(() => history.replaceState(state, "", address));
  showStatus();
}

// `address` takes the place of this page's in the tab's history.
export function forgetDraft(address) {
  draft.changed = false;
  draft.unanswered = null;
  removeDraft(draft.id);
  ifAllowed(() => history.replaceState(null, "", address));
}

// A sentence to end a warning with.
export function whereWorkIs() {
  if (!draft.changed) return "";
  if (isStored) return "What you entered is kept in this browser.";
  return "Leave this tab open to keep what you entered.";
}

function store(title, address) {
  const stored = readDraft(draft.id);
  const isAnotherTabs = stored && stored.time !== draft.time;
  if (isAnotherTabs) draft.id = newDraftId();

  clearWarning("storage");
  if (!title || !draft.changed) {
    removeDraft(draft.id);
    isStored = false;
    return;
  }
  const { action, turn, now, unanswered } = draft;
  const time = Date.now();
  isStored = storeDraft(draft.id, { title, address, action, turn, now, unanswered, time });
  if (isStored) draft.time = time;
  else warn("storage", "This browser cannot keep unfinished work once the tab is closed.");
}

function showStatus() {
  for (const button of document.querySelectorAll("[data-undo]")) {
    button.disabled = draft[button.dataset.undo].length === 0;
  }
  if (!draft.changed) {
    document.getElementById("resumed").hidden = true;
    return;
  }
  for (const status of document.querySelectorAll("[data-unsaved]")) {
    status.textContent = status.dataset.unsaved;
    status.classList.replace("good", "warning");
  }
  for (const claim of document.querySelectorAll("[data-if-saved]")) claim.hidden = true;
}
