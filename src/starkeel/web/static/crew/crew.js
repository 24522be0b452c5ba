// The keypad for real dice, the action just chosen, and a nudge when the round stops for a player.

const BUZZ_MS = 200;
let calledAt = "";
let isChoosing = false;

document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-face]")) pressKey(target);
  isChoosing = Boolean(target.closest("button.action"));
});
document.addEventListener("pageshown", showChoice);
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

// An action that was tapped moves to the top of the form, which may be out of sight.
function showChoice() {
  if (!isChoosing) return;
  isChoosing = false;
  document.querySelector(".chosen:last-child")?.scrollIntoView({ block: "nearest" });
}

function callPlayer() {
  const turn = document.querySelector("[data-called]")?.dataset.turn;
  if (!turn || turn === calledAt) return;
  calledAt = turn;
  scrollTo({ top: 0 });
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
}
