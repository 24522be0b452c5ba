// The front page's list of unfinished work.
import { removeDraft, storedDrafts } from "./storage.js";

export function listDrafts() {
  const panel = document.getElementById("drafts");
  if (!panel) return;
  const model = panel.querySelector("template").content.firstElementChild;
  const list = panel.querySelector("ul");
  const home = document.querySelector(".brand").getAttribute("href");

  for (const { id, title, address } of storedDrafts()) {
    if (!address.startsWith(home)) continue; // it is from another site on this host
    const item = model.cloneNode(true);
    const link = item.querySelector("a");
    link.textContent = title;
    link.href = `${address}#${id}`;
    item.querySelector("button").addEventListener("click", () => {
      if (!confirm(`Discard your work on ${title}?`)) return;
      removeDraft(id);
      item.remove();
      panel.hidden = list.children.length === 0;
    });
    list.append(item);
    panel.hidden = false;
  }
}
