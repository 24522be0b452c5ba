// An empire's offline page. The years of each course are looked up among those that it came with.
import { CodeBox } from "../board/code-box.js";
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
const codeBox = form && new CodeBox(data.prefix);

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

function update() {
  const orders = readOrders();
  ifAllowed(() => localStorage.setItem(storeKey(), JSON.stringify(orders)));
  const routes = data.lasting.map((lasting) => routeFor(lasting, orders));
  board.show(marks, { ...plans, routes }, true);

  if (numbersFit()) codeBox.show({ ...data.heading, ...orders });
  else codeBox.clear("Mend the number in red first");
}

if (form) {
  const unsent = ifAllowed(() => localStorage.getItem(storeKey()));
  writeOrders(unsent ? JSON.parse(unsent) : data.waiting);
  watchForm(update);
  update();
} else {
  board.show(marks, plans, false);
}
