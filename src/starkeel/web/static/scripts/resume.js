// Taking up unfinished work: after a reload, from the front page's list, or on coming back to a
// form that is marked data-resume.
import { draft, forgetDraft, keepDraft, noteChange, startDraft } from "./draft.js";
import { Failure, inTurn } from "./requests.js";
import { readDraft, removeDraft, storedDrafts } from "./storage.js";
import { MOVED_ON, completeSoon, post, refreshSoon, showAnswer } from "./updates.js";
import { contentsOf, liveForm, main, show, turnOf } from "./view.js";
import { attempt, warn } from "./warnings.js";

export function resumeDraft() {
  if (document.querySelector("[data-door]")) return;
  document.addEventListener("click", discard);

  const earlier = ownDraft() ?? readDraft(location.hash.slice(1)) ?? draftLeftHere();
  if (liveForm()) startDraft();
  if (!earlier) {
    startAfresh();
  } else if (earlier.turn && turnOf(document) && earlier.turn !== turnOf(document)) {
    removeDraft(earlier.id);
    warn("moved on", MOVED_ON);
    startAfresh();
  } else {
    main.inert = true; // what it shows is about to be replaced
    inTurn(() => restore(earlier));
  }
}

// This tab's own. Local storage has the latest, where Back has skipped to an older entry.
function ownDraft() {
  const own = history.state;
  if (!own?.changed && !own?.unanswered) return null;
  return { ...own, ...readDraft(own.id) };
}

function draftLeftHere() {
  if (!liveForm()?.hasAttribute("data-resume")) return null;
  const action = liveForm().getAttribute("action");
  return storedDrafts().find((stored) => stored.action === action);
}

// Something may have been typed while the scripts were loading.
function startAfresh() {
  if (!liveForm()) return;
  const asDrawn = liveForm().cloneNode(true);
  asDrawn.reset();
  draft.now = contentsOf(asDrawn);
  noteChange();
  keepDraft();
  if (draft.changed) refreshSoon();
  else completeSoon();
}

// The draft goes to its own form's address, whatever page the server shows here by now.
async function restore(earlier) {
  // Version 1 stored only drafts of the editor, and without that address.
  const editor = main.querySelector("form:has([data-lasting])");
  const action = earlier.action ?? editor?.getAttribute("action");
  const bringBack = async () => {
    if (!action) throw new Failure("Its file does not open in the form.");
    const { page } = await post(earlier.now, { action });
    const past = action === draft.action ? [draft.now] : [];
    show(page.cloneNode(true));
    if (!liveForm()) return;
    startDraft();
    adopt(earlier, past);
    showAnswer(page);
    document.getElementById("resumed").hidden = !draft.changed || !liveForm().dataset.draft;
  };
  const explain = (failure) =>
    `Your unfinished work could not be brought back. ${failure.message} Reload to try again.`;
  await attempt("resume", bringBack, explain);
  main.inert = false;
}

// Work from another tab gets a new id, since that tab may still be open.
function adopt(earlier, pastIfNew) {
  draft.changed = earlier.changed ?? true;
  draft.unanswered = earlier.unanswered ?? null;
  draft.past = earlier.past ?? pastIfNew;
  draft.future = earlier.future ?? [];
  if (earlier.id === history.state?.id) {
    draft.id = earlier.id;
    draft.time = earlier.time;
  } else {
    removeDraft(earlier.id);
  }
}

// A link or button marked data-discard drops the draft, and shows what the server holds.
function discard(event) {
  if (!event.target.closest("[data-discard]")) return;
  event.preventDefault();
  if (draft.changed && !confirm("Discard what you have entered?")) return;
  inTurn(() => {
    forgetDraft();
    location.replace(location.pathname + location.search);
  });
}
