// A double click is one press, even when its second half lands on the page that the first brought.
// So this module starts by itself, before the page is first drawn.
import { ifAllowed } from "./storage.js";

const DOUBLE_PRESS_MS = 400;
const SAME_SPOT_PIXELS = 24;
const STORE_KEY = "last-press";

let last = JSON.parse(ifAllowed(() => sessionStorage.getItem(STORE_KEY)));

// Pressing these twice is how one adds two.
export const isAddition = (pressed) => /^(add|more):/.test(pressed);

document.addEventListener("click", checkPress, { capture: true });
document.addEventListener("input", forgetPress, { capture: true });

// Whoever has changed a field since the last press means the next one.
function forgetPress() {
  last = null;
}

// Nobody can yet have aimed at a row that has only just moved under their finger.
export function rowsHaveMoved() {
  if (last) last.time = Date.now();
}

function checkPress(event) {
  const button = event.target.closest("button");
  if (button?.type !== "submit" || isAddition(button.value)) return;
  const press = {
    time: Date.now(),
    x: event.clientX,
    y: event.clientY,
    value: button.value,
    byKeyboard: event.detail === 0,
  };
  if (event.detail > 1 || repeatsLast(press)) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  last = press;
  ifAllowed(() => sessionStorage.setItem(STORE_KEY, JSON.stringify(press)));
}

// From the keyboard, only a removal is guarded: the focus stays put while the rows move up.
function repeatsLast(press) {
  if (!last || Math.abs(press.time - last.time) > DOUBLE_PRESS_MS) return false;
  if (press.byKeyboard) return press.value === last.value && press.value.includes(":");
  return Math.hypot(press.x - last.x, press.y - last.y) < SAME_SPOT_PIXELS;
}
