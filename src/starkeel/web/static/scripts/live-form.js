// What the user does to a live form.
import { draft, keepDraft, noteChange } from "./draft.js";
import { pressButton, undoOrRedo } from "./presses.js";
import { editedMeanwhile, refreshSoon } from "./updates.js";
import { liveForm, main } from "./view.js";

export function watchLiveForm() {
  document.addEventListener("input", onInput);
  document.addEventListener("submit", onSubmit);
  document.addEventListener("toggle", onToggle, { capture: true });
  document.addEventListener("click", onClick);
  document.addEventListener("keydown", onShortcut);
  document.addEventListener("visibilitychange", checkStillSaved);
  // A link within the page, or Back from one, leads to a history entry that lacks the latest.
  addEventListener("popstate", keepDraft);
}

function onInput({ target }) {
  if (!target.name || !target.form?.hasAttribute("data-live")) return;
  const typingIn = target.matches("select, [type=checkbox]") ? null : target.name;
  editedMeanwhile.add(target.name);
  noteChange(typingIn);
  keepDraft();
  refreshSoon(typingIn);
}

function onSubmit(event) {
  const { target: form, submitter } = event;
  const question = submitter?.dataset.confirm;
  if (question && !confirm(question)) {
    event.preventDefault();
  } else if (form.hasAttribute("data-live") && !submitter?.hasAttribute("formaction")) {
    event.preventDefault();
    if (submitter?.value) pressButton(submitter);
    else refreshSoon();
  }
}

// What was folded away has yet to be drawn.
function onToggle({ target }) {
  if (target.matches("[open][data-folded]")) refreshSoon();
}

function onClick({ target }) {
  const button = target.closest("[data-undo]");
  if (button) undoOrRedo(button.dataset.undo);
}

function onShortcut(event) {
  if (!event.ctrlKey && !event.metaKey) return;
  const key = event.key.toLowerCase();
  const hasOwnUndo = event.target.matches("textarea, [type=search]");
  let button = null;
  if (key === "s") {
    button = main.querySelector("button[value=save]");
  } else if ((key === "z" || key === "y") && !hasOwnUndo) {
    const isRedo = key === "y" || event.shiftKey;
    button = main.querySelector(isRedo ? "[data-undo=future]" : "[data-undo=past]");
  }
  if (!button) return;
  event.preventDefault();
  button.click();
}

// Another tab may have changed the file. A game's page finds out by polling.
function checkStillSaved() {
  if (!document.hidden && liveForm() && draft.saved && !main.dataset.poll) refreshSoon();
}
