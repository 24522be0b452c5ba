// The board of a served page. It follows the page as that is brought up to date, keeps the orders
// in the live form, and announces each new round.
import { ifAllowed } from "../scripts/storage.js";
import { Board } from "./board.js";
import { button, html } from "./shapes.js";

const NEWS_MS = 8000;
const SEEN_KEY = "round-seen";

let source = ""; // the JSON that the board was made from
let data = null;
let board = null;
let asking = null; // the board whose advice is on its way
let isRunningOn = false;

const ordersInput = () => document.getElementById("board-orders");

document.addEventListener("pageshown", followPage);
document.addEventListener("click", ({ target }) => {
  if (target.matches("[data-play-on]")) playOn();
});
followPage();

function followPage() {
  const fresh = document.getElementById("board-data")?.textContent;
  if (!fresh) return;
  if (fresh !== source || !board.element.isConnected) {
    const earlier = data;
    source = fresh;
    data = JSON.parse(fresh);
    board?.playback.stop();
    board = new Board(data, keepOrders);
    if (data.isPast) showWayBack();
    greet(earlier);
  }
  if (!board.orders) return;
  board.orders.load(JSON.parse(ordersInput().value));
  askForAdvice();
}

// Orders are given only on the latest round's board.
function showWayBack() {
  const href = ordersInput().form.getAttribute("action");
  const link = html("a", { href, class: "button", "data-swap": "" }, "Back to the latest round");
  board.element.append(html("div", { class: "chips" }, link));
}

function keepOrders() {
  ordersInput().value = JSON.stringify(board.orders);
  ordersInput().dispatchEvent(new Event("input", { bubbles: true }));
}

// The advice follows the page, one part at a time. If the network fails, a part is asked for again
// when the page next hears from the server.
async function askForAdvice() {
  const asker = board;
  const target = targetToAskAbout(asker.orders);
  if (asking === asker || target === null) return;

  const url = new URL(data.adviceUrl, document.baseURI);
  url.searchParams.set("target", target);
  asking = asker;
  const advice = await fetch(url).then((response) => response.json()).catch(() => null);
  if (asking === asker) asking = null;
  if (asker !== board || advice?.version !== data.version) return;
  asker.orders.fleet.takeAdvice(advice);
  board.refresh();
  if (targetToAskAbout(asker.orders) !== target) askForAdvice();
}

// First come the odds against the nearest enemies, and in a large battle those against any other
// that is chosen. With no target, the answer is the orders that contradict each other.
function targetToAskAbout(orders) {
  const { fleet } = orders;
  if (!fleet.repeat) return "nearest";
  for (const ship of fleet.ships.filter((each) => fleet.pieces.has(each.tag))) {
    const target = orders.targetOf(ship);
    if (target && !fleet.odds(ship, target)) return target.tag;
  }
  return fleet.knowsAllClashes ? null : "";
}

// A round that this tab has not shown yet is played back, and one that has just come is announced.
function greet(earlier) {
  const { title, round } = data.board;
  const seen = `${location.href} ${title}`;
  const wasSeen = ifAllowed(() => sessionStorage.getItem(SEEN_KEY)) === seen;
  ifAllowed(() => sessionStorage.setItem(SEEN_KEY, seen));

  if (earlier && data.news !== earlier.news) announce(data.news);
  if (earlier ? round > earlier.board.round : !wasSeen) playThenGoOn();
}

// The news stays until the board has been in sight for a while.
function announce(words) {
  // One who plays alone has just asked for the round, and needs only to see it.
  if (data.isSolo) {
    const { top, bottom } = board.element.getBoundingClientRect();
    if (top < 0 || bottom > innerHeight) scrollTo(0, 0);
    document.getElementById("news").replaceChildren(html("p", { class: "unseen" }, words));
    return;
  }
  const bar = html("div", { class: "news" }, html("b", {}, words));
  const watch = () => {
    bar.remove();
    board.element.scrollIntoView({ block: "center" });
    if (board.canPlay) board.playback.play();
  };
  const close = button("×", () => bar.remove(), { "aria-label": "Dismiss", class: "close" });
  bar.append(button("Watch", watch, { class: "small" }), close);
  document.getElementById("news").replaceChildren(bar);

  const { top, bottom } = board.element.getBoundingClientRect();
  const middle = (top + bottom) / 2;
  if (middle > 0 && middle < innerHeight) setTimeout(() => bar.remove(), NEWS_MS);
}

// A replay can run on from round to round, until its button is pressed again or the board tapped.
function playOn() {
  isRunningOn = !isRunningOn;
  if (isRunningOn) goOn();
}

async function playThenGoOn() {
  const isFinished = await (isRunningOn ? board.playback.play() : board.playUnasked());
  if (isFinished && isRunningOn) goOn();
  else isRunningOn = false;
}

function goOn() {
  const next = document.querySelector("a[rel=next]");
  if (next) next.click();
  else isRunningOn = false;
}
