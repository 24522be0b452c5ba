// The board of an offline page, whose orders become a code to send to the referee.
import { ifAllowed } from "../scripts/storage.js";
import { Board } from "./board.js";
import { orderCode } from "./code.js";

const data = JSON.parse(document.getElementById("board-data").textContent);
// The side's own picture is in the page, for a reader whose phone runs no scripts.
data.pictures.at(-1).svg = document.querySelector("#board > svg").outerHTML;
const board = new Board(data, keepOrders);
const codeBox = document.getElementById("code");
const copyButton = document.getElementById("copy");
const draftKey = `orders ${JSON.stringify(data.heading)} ${data.version}`;
let codesBegun = 0;

board.playUnasked();
if (board.orders) {
  board.orders.fleet.takeAdvice(data.advice);
  board.orders.load(JSON.parse(ifAllowed(() => localStorage.getItem(draftKey)) ?? "{}"));
  copyButton.addEventListener("click", copyCode);
  showCode();
}

// They are there again if the page is reloaded, or the phone closes it.
function keepOrders() {
  ifAllowed(() => localStorage.setItem(draftKey, JSON.stringify(board.orders)));
  showCode();
}

async function showCode() {
  codesBegun += 1;
  const own = codesBegun;
  codeBox.value = "";
  copyButton.disabled = true;
  copyButton.textContent = "Copy the code";
  const code = await orderCode(data.prefix, { ...data.heading, ships: board.orders });
  if (own !== codesBegun) return;
  codeBox.value = code;
  copyButton.disabled = false;
}

async function copyCode() {
  codeBox.select();
  const isCopied = await navigator.clipboard?.writeText(codeBox.value).then(
    () => true,
    () => false,
  );
  copyButton.textContent = isCopied ? "Copied" : "Selected: now copy it";
}
