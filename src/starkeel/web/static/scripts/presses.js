// The buttons of a live form. A change, such as adding a row, only alters what the form holds.
// An action, such as Save, does something on the server.
import { isAddition, rowsHaveMoved } from "./double-press.js";
import { draft, forgetDraft, keepDraft, whereWorkIs } from "./draft.js";
import { NoAnswer, inTurn } from "./requests.js";
import { afterRemoval, isRemoval } from "./rows.js";
import {
  editedMeanwhile, holdRefusal, post, readForm, showAnswer, showNewTurn,
} from "./updates.js";
import { liveForm, main, revealError, turnOf } from "./view.js";
import { attempt, clearAllWarnings } from "./warnings.js";

// The presses that are not yet answered. One's value becomes null if its row has gone.
const pending = new Set();

const isChange = (value) => value.includes(":");

export function pressButton(button) {
  const isRepeat = [...pending].some((other) => other.value === button.value);
  if (isRepeat && !isAddition(button.value)) return;

  const label = button.getAttribute("aria-label") ?? button.textContent.trim();
  const press = { value: button.value, keepsDraft: button.hasAttribute("data-keeps-draft") };
  pending.add(press);
  button.classList.add(isRemoval(press.value) ? "removing" : "waiting");

  inTurn(async () => {
    try {
      if (press.value === null) return;
      const explain = (failure) => explainFailure(label, press.value, failure);
      if (isChange(press.value)) await attempt("change", () => change(press), explain);
      else await attempt(`press ${press.value}`, () => act(press), explain);
    } finally {
      pending.delete(press);
      button.classList.remove("removing", "waiting");
    }
  });
}

// `from` is "past" to undo, and "future" to redo.
export function undoOrRedo(from) {
  const to = from === "past" ? "future" : "past";
  const label = from === "past" ? "Undo" : "Redo";
  const step = async () => {
    if (draft[from].length === 0) return;
    const before = readForm();
    const { page } = await post(withLastingValues(draft[from].at(-1)));
    if (editedMeanwhile.size > 0) return; // that was meant for the form as it is
    draft[from].pop();
    draft[to].push(before);
    draft.typingIn = null;
    draft.changed = true;
    for (const press of pending) {
      if (isRemoval(press.value ?? "")) press.value = null; // its row may be anywhere now
    }
    holdRefusal(page);
    showAnswer(page);
  };
  const explain = (failure) => `“${label}” was not done. ${failure.message} ${whereWorkIs()}`;
  inTurn(() => attempt("change", step, explain));
}

// Undo does not turn back which file the form is for.
function withLastingValues(contents) {
  const values = new URLSearchParams(contents);
  for (const input of main.querySelectorAll("[data-lasting]")) values.set(input.name, input.value);
  return values.toString();
}

function explainFailure(label, value, failure) {
  if (failure instanceof NoAnswer && !isChange(value)) {
    const advice = "Press it again: nothing is done twice.";
    return `${failure.message} “${label}” may not have gone through. ${advice} ${whereWorkIs()}`;
  }
  return `“${label}” was not done. ${failure.message} ${whereWorkIs()}`;
}

async function change({ value }) {
  // What is typed meanwhile belongs to the rows as they were, so then the change is made afresh.
  let page;
  do {
    ({ page } = await post(readForm(), { pressed: value }));
  } while (editedMeanwhile.size > 0);

  const focused = document.activeElement;
  const focusedName = focused.name ?? "";
  const caret = focused.selectionStart;
  holdRefusal(page);
  showAnswer(page, { isChange: true });
  if (!isRemoval(value)) return;

  // Whatever points at a later row follows it up.
  rowsHaveMoved();
  for (const press of pending) press.value &&= afterRemoval(press.value, value);
  moveFocus(focusedName, afterRemoval(focusedName, value), caret);
}

function moveFocus(oldName, newName, caret) {
  if (newName === oldName) return;
  document.activeElement.blur();
  const [input] = document.getElementsByName(newName);
  input?.focus({ preventScroll: true });
  if (typeof caret === "number") input?.setSelectionRange(caret, caret);
}

async function act({ value, keepsDraft }) {
  if (value === "save") await finishUnansweredSave();

  // Until an answer comes, each try has the same ticket, so the server knows it for a repeat.
  const ticket = draft.unanswered?.ticket ?? liveForm().elements.ticket?.value;
  const contents = readForm();
  draft.unanswered = { value, ticket, contents };
  keepDraft();
  const { page, movedTo } = await post(contents, { pressed: value, ticket });
  draft.unanswered = null;

  // A press that played a round leads back to the same game, which is shown without a reload.
  if (movedTo === liveForm().action && turnOf(page) !== draft.turn) {
    forgetDraft(movedTo);
    showNewTurn(page);
    return;
  }
  if (movedTo) {
    // If the press saved the work, the new page links to it, and Back should lead there too.
    const savedAt = page.querySelector("[data-saved-work]")?.getAttribute("href");
    if (liveForm().dataset.draft && !keepsDraft) forgetDraft(savedAt);
    else keepDraft();
    location.assign(movedTo);
    return;
  }
  showAnswer(page);
  if (draft.saved) clearAllWarnings();
  else liveForm()?.querySelector("[role=alert]")?.scrollIntoView({ block: "nearest" });
  revealError();
}

// A save whose answer was lost may have made or changed the file. To repeat it is to learn which.
async function finishUnansweredSave() {
  const { value, ticket, contents } = draft.unanswered ?? {};
  const lasting = main.querySelectorAll("[data-lasting]");
  if (value !== "save" || contents === draft.now || lasting.length === 0) return;
  const { page } = await post(contents, { pressed: value, ticket });
  for (const input of lasting) input.value = liveForm(page).elements[input.name].value;
  draft.now = readForm();
}
