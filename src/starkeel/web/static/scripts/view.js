// The page that is on show.
import { merge } from "./merge.js";

export const main = document.getElementById("main");

// A live form is posted at each change, and the answer is the page as it should then be.
export const liveForm = (page = document) => page.querySelector("form[data-live]");

// A game's page names its turn. What was entered for one turn is of no use in another.
export const turnOf = (page) => page.querySelector("[data-turn]")?.dataset.turn ?? "";

// What a form holds, as a query string. Its ticket names the page, and is no part of that.
export function contentsOf(form) {
  const values = new URLSearchParams(new FormData(form));
  values.delete("ticket");
  return values.toString();
}

export function show(page, keepsValue) {
  merge(main, page.getElementById("main"), keepsValue);
  document.title = page.title;
  applySearch();
  document.dispatchEvent(new Event("pageshown"));
}

export function showPart(page, id) {
  const fresh = page.getElementById(id);
  if (fresh) merge(document.getElementById(id), fresh);
  applySearch();
}

// After a refusal, bring the box that is wrong into sight, or else the reason.
export function revealError() {
  const refusal = main.querySelector(".notice.bad");
  if (!refusal) return;
  const error = main.querySelector(".fault") ?? refusal;
  error.scrollIntoView({ block: "center" });
  main.querySelector("[aria-invalid]")?.focus({ preventScroll: true });
}

export function watchSearch() {
  document.addEventListener("input", ({ target }) => {
    if (target.matches("[data-filter]")) applySearch();
  });
  applySearch();
}

function applySearch() {
  const words = main.querySelector("[data-filter]")?.value.toLowerCase().split(/\s+/) ?? [];
  for (const item of main.querySelectorAll("[data-findable]")) {
    const text = (item.dataset.findable || item.textContent).toLowerCase();
    item.hidden = !words.every((word) => text.includes(word));
  }
}
