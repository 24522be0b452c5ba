// A visitor has no files on the server, so their browser keeps the designs and fleets that they
// save. Each is a share code, under a key that is made from it. So a save never writes over what
// another tab has saved.
import { Failure } from "./requests.js";
import { ifAllowed } from "./storage.js";

const PREFIX = "kept-";
const NO_ROOM = "This browser is full, or does not let Starkeel keep anything. "
  + "“Sheet & share” can give you a file instead.";

// Make true what the server's answer says about saving, before it is shown.
export function keepFrom(page) {
  const saved = page?.querySelector("[data-kept]");
  if (!saved) return;
  const { kept: key, record, replaces } = saved.dataset;
  if (record) {
    const store = () => localStorage.setItem(PREFIX + key, record);
    if (ifAllowed(store) === null) throw new Failure(NO_ROOM);
    if (replaces !== key) localStorage.removeItem(PREFIX + replaces);
  } else if (!ifAllowed(() => localStorage.getItem(PREFIX + key))) {
    // Another tab has changed or deleted it.
    saved.textContent = saved.dataset.unsaved;
    saved.closest("form").removeAttribute("data-saved");
  }
}

export function showKept() {
  keepFrom(document);
  const list = document.getElementById("kept");
  if (list) listOnFrontPage(list);
  const offers = document.getElementById("kept-offers");
  if (offers) offerToFleet(offers);
}

function keptRecords() {
  const keys = ifAllowed(() => Object.keys(localStorage)) ?? [];
  const read = (key) => ({ ...JSON.parse(localStorage.getItem(key)), key });
  const records = keys.filter((key) => key.startsWith(PREFIX)).map(read);
  return records.sort((first, second) => first.name.localeCompare(second.name));
}

function copyOfModel(panel) {
  return panel.querySelector("template").content.firstElementChild.cloneNode(true);
}

function listOnFrontPage(panel) {
  const records = keptRecords();
  const items = records.map(({ key, name, about, address }) => {
    const item = copyOfModel(panel);
    item.querySelector("a").textContent = name;
    item.querySelector("a").href = address;
    item.querySelector("small").textContent = about;
    item.querySelector("button").ariaLabel = `Delete ${name}`;
    item.querySelector("button").addEventListener("click", () => {
      if (!confirm(`Delete ${name}? It cannot be brought back.`)) return;
      localStorage.removeItem(key);
      listOnFrontPage(panel);
    });
    return item;
  });
  panel.querySelector("ul").replaceChildren(...items);
  panel.elements.codes.value = records.map((record) => record.code).join("\n\n");
  panel.hidden = records.length === 0;
}

function offerToFleet(panel) {
  for (const { name, system, adding } of keptRecords()) {
    if (!adding || system !== panel.dataset.system) continue;
    const button = copyOfModel(panel);
    button.value = adding;
    button.ariaLabel = `Add ${name}`;
    button.querySelector("b").textContent = name;
    panel.append(button);
  }
}
