// The bar at the foot of the window, for what the shell itself has to say.

const bar = document.getElementById("bar");
const text = document.getElementById("bar-text");
const progress = document.getElementById("bar-progress");
const button = document.getElementById("bar-button");

export const isShowingTrouble = () => !bar.hidden && bar.className === "trouble";

export function hideBar() {
  bar.hidden = true;
}

// `share` is from 0 to 1. Without it, the bar only shows that work is going on.
export function showProgress(words, share) {
  show(words, "");
  progress.hidden = false;
  if (share === undefined) progress.removeAttribute("value");
  else progress.value = share;
}

export function showNotice(words, label, onPress) {
  show(words, "");
  offer(label, onPress);
}

export function showTrouble(words, label = "Close", onPress = hideBar) {
  show(words, "trouble");
  offer(label, onPress);
}

function show(words, kind) {
  if (text.textContent !== words) text.textContent = words;
  bar.className = kind;
  bar.hidden = false;
  progress.hidden = true;
  button.hidden = true;
}

function offer(label, onPress) {
  button.textContent = label;
  button.onclick = onPress;
  button.hidden = false;
}
