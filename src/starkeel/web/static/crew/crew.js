// The keypad for real dice, and a nudge when the round stops for this player.

const BUZZ_MS = 200;
let calledAt = "";

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-face]")) pressKey(target);
});
document.addEventListener("pageshown", callPlayer);
callPlayer();

// Once all the dice are in, a key takes the place of the last. A blank key rubs that out.
function pressKey(key) {
  const entry = key.closest("[data-dice]");
  const box = entry.querySelector("input");
  const faces = box.value.split(/[\s,;]+/).filter(Boolean);
  if (!key.dataset.face || faces.length >= Number(entry.dataset.dice)) faces.pop();
  if (key.dataset.face) faces.push(key.dataset.face);
  box.value = faces.join(" ");
  box.dispatchEvent(new Event("input", { bubbles: true }));
}

function callPlayer() {
  const turn = document.querySelector("[data-called]")?.dataset.turn;
  if (!turn || turn === calledAt) return;
  calledAt = turn;
  scrollTo({ top: 0 });
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
}
