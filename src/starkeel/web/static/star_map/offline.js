// An empire's offline page. The years of each course are looked up among those that it came with.
import { orderCode } from "../board/code.js";
import { ifAllowed } from "../scripts/storage.js";
import { form, numbersFit, readOrders, valueAt, watchForm, writeOrders } from "./offline-form.js";
import { StarBoard, dataOf } from "./star-board.js";

const NOT_FORESEEN =
  "This page does not have the years of that course. " +
  "The referee sees them when your code arrives, and your next report has them.";

const board = new StarBoard(plot);
const marks = dataOf("star-marks");
const plans = dataOf("star-plans");
const data = form && dataOf("order-data");
const codeBox = document.getElementById("code");
const copyButton = document.getElementById("copy");
let updatesBegun = 0;

// Unsent work is kept for this empire and year, until the page is made from other orders.
const storeKey = () => `starkeel-orders ${data.heading.key} ${data.version}`;

function plot(fleet, stops) {
  const orders = readOrders();
  const own = { ...valueAt(orders, ["fleets", fleet]), course: stops, join: "" };
  own.halt = stops.length === 0 ? "yes" : "";
  writeOrders({ ...orders, fleets: { ...orders.fleets, [fleet]: own } });
  update();
}

function routeFor(lasting, orders) {
  const own = valueAt(orders, ["fleets", lasting.fleet]) ?? {};
  if (!own.course && own.halt !== "yes") return lasting;
  const stops = own.course ?? [];
  const isWanted = (route) => {
    return route.fleet === lasting.fleet && JSON.stringify(route.stops) === JSON.stringify(stops);
  };
  const known = [lasting, ...plans.routes, ...data.tried];
  return known.find(isWanted) ?? board.sketch(lasting, stops, NOT_FORESEEN);
}

async function update() {
  updatesBegun += 1;
  const thisUpdate = updatesBegun;
  const orders = readOrders();
  ifAllowed(() => localStorage.setItem(storeKey(), JSON.stringify(orders)));
  const routes = data.lasting.map((lasting) => routeFor(lasting, orders));
  board.show(marks, { ...plans, routes }, true);

  const isValid = numbersFit();
  codeBox.value = "";
  copyButton.disabled = true;
  copyButton.textContent = isValid ? "Copy the code" : "Mend the number in red first";
  if (!isValid) return;
  const code = await orderCode(data.prefix, { ...data.heading, ...orders });
  if (thisUpdate !== updatesBegun) return;
  codeBox.value = code;
  copyButton.disabled = false;
}

async function copyCode() {
  codeBox.select();
  copyButton.textContent = "Selected: now copy it";
  if (!navigator.clipboard) return;
  await navigator.clipboard.writeText(codeBox.value);
  copyButton.textContent = "Copied";
}

if (form) {
  const unsent = ifAllowed(() => localStorage.getItem(storeKey()));
  writeOrders(unsent ? JSON.parse(unsent) : data.waiting);
  watchForm(update);
  copyButton.addEventListener("click", copyCode);
  update();
} else {
  board.show(marks, plans, false);
}
