// Small controls that need no server.
import { copyFrom } from "./copying.js";

const COPIED_MS = 1500;
const ARROW_STEPS = { ArrowUp: 1, ArrowDown: -1 };

export function watchWidgets() {
  document.addEventListener("click", ({ target }) => {
    if (target.matches("[data-copy]")) copy(target);
    if (target.matches("[data-print]")) print();
  });
  document.addEventListener("input", ({ target }) => {
    if (target.matches("[data-bytes]")) checkFileSize(target);
  });
  document.addEventListener("keydown", (event) => {
    if (event.key in ARROW_STEPS && event.target.matches("[role=spinbutton]")) stepNumber(event);
  });
}

async function copy(button) {
  button.dataset.label ??= button.textContent;
  button.textContent = await copyFrom(button.previousElementSibling);
  setTimeout(() => {
    button.textContent = button.dataset.label;
  }, COPIED_MS);
}

// The server could only hang up on a file that is too large.
function checkFileSize(input) {
  const most = Number(input.dataset.bytes);
  const isTooLarge = input.files[0]?.size > most;
  input.setCustomValidity(isTooLarge ? `This file is over the limit of ${most / 1e6} MB.` : "");
  input.reportValidity();
}

// Numbers are typed in text boxes, since a browser's number box reports a mistake as a blank.
function stepNumber(event) {
  const box = event.target;
  const number = Number(box.value || box.placeholder) + ARROW_STEPS[event.key];
  if (!Number.isInteger(number)) return;
  event.preventDefault();
  const least = Number(box.getAttribute("aria-valuemin"));
  const most = Number(box.getAttribute("aria-valuemax"));
  box.value = Math.min(Math.max(number, least), most);
  box.dispatchEvent(new Event("input", { bubbles: true }));
}
