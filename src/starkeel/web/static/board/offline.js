// The board of an offline page, whose orders become a code to send to the referee.
import { ifAllowed } from "../scripts/storage.js";
import { Board } from "./board.js";
import { CodeBox } from "./code-box.js";

const data = JSON.parse(document.getElementById("board-data").textContent);
// The side's own picture is in the page, for a reader whose phone runs no scripts.
data.pictures.at(-1).svg = document.querySelector("#board > svg").outerHTML;
const board = new Board(data, keepOrders);
const codeBox = board.orders && new CodeBox(data.prefix);
const draftKey = `orders ${JSON.stringify(data.heading)} ${data.version}`;

board.playUnasked();
if (board.orders) {
  board.orders.fleet.takeAdvice(data.advice);
  board.orders.load(JSON.parse(ifAllowed(() => localStorage.getItem(draftKey)) ?? "{}"));
  showCode();
}

// They are there again if the page is reloaded, or the phone closes it.
function keepOrders() {
  ifAllowed(() => localStorage.setItem(draftKey, JSON.stringify(board.orders)));
  showCode();
}

function showCode() {
  codeBox.show({ ...data.heading, ships: board.orders });
}
