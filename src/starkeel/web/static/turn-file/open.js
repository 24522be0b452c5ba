// Opens a player's offline page as data, and shows it with our own style and script.
import { ifAllowed } from "../scripts/storage.js";
import { safeCopy } from "./markup.js";

const STORE_KEY = "turn-file";
const OPENED = "?opened";
const NOT_WHOLE = "This turn file did not open whole, so it takes no orders. Reload this page, or "
  + "ask your referee to send the file again.";

const opener = document.getElementById("opener");
const chooser = document.getElementById("turn-file");
const notice = document.getElementById("refused");
const kinds = opener.dataset.kinds.split(" ");
const address = opener.dataset.url;

chooser.addEventListener("change", openChosen);

// A phone may reload the page while its player is in another app.
const kept = ifAllowed(() => sessionStorage.getItem(STORE_KEY));
if (kept && location.search === OPENED) show(parse(kept));

async function openChosen() {
  const [file] = chooser.files;
  if (!file) return;
  const most = Number(chooser.dataset.mostBytes);
  if (file.size > most) {
    refuse(`This file is over the limit of ${most / 1e6} MB.`);
    return;
  }
  const text = await file.text();
  const page = parse(text);
  if (!kindOf(page)) {
    refuse(`${file.name} is not a turn file, or is from Starkeel 0.1.`);
  } else if (!kinds.includes(kindOf(page))) {
    refuse(`${file.name} is from another version of Starkeel. Ask your referee which site to use.`);
  } else if (!/<\/html>/i.test(text.slice(-1000))) {
    refuse(`${file.name} is cut short. Save it from your referee’s message again.`);
  } else {
    ifAllowed(() => sessionStorage.removeItem(STORE_KEY)); // in case there is no room for this one
    ifAllowed(() => sessionStorage.setItem(STORE_KEY, text));
    history.pushState(null, "", OPENED);
    show(page);
  }
}

// What a template holds is inert: it runs nothing and loads nothing.
function parse(text) {
  const template = document.createElement("template");
  template.innerHTML = text;
  return template.content;
}

function kindOf(page) {
  return page.querySelector("[data-turn-file]")?.getAttribute("data-turn-file");
}

function refuse(reason) {
  notice.textContent = reason;
  notice.hidden = false;
  chooser.value = "";
}

function show(page) {
  const folder = `${address}/${kindOf(page)}`;
  const style = document.createElement("link");
  style.rel = "stylesheet";
  style.href = `${folder}/style.css`;
  style.onerror = () => refuse("Starkeel is not answering. Reload this page to try again.");
  style.onload = () => {
    for (const sheet of document.querySelectorAll("link[rel=stylesheet]")) {
      if (sheet !== style && !sheet.href.endsWith("/report.css")) sheet.remove();
    }
    document.title = page.querySelector("title")?.textContent ?? document.title;
    notice.hidden = true;
    document.body.replaceChildren(notice, safeCopy(page), wayBack());
    addEventListener("popstate", () => location.search === OPENED || location.reload());
    import(`${folder}/script.js`).catch(() => refuse(NOT_WHOLE));
  };
  document.head.append(style);
}

// An installed site has no Back button.
function wayBack() {
  const link = document.createElement("a");
  link.href = address;
  link.textContent = "Close this turn file";
  const footer = document.createElement("footer");
  footer.style.cssText = "padding: 1rem; text-align: center";
  footer.append(link);
  return footer;
}
