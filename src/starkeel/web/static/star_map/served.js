// The star map in a live form. A course is sent as one more change to the form, and the page that
// comes back has its years.
import { inTurn } from "../scripts/requests.js";
import { main, turnOf } from "../scripts/view.js";
import { StarBoard, dataOf } from "./star-board.js";

const board = new StarBoard(plot);
const unanswered = new Map(); // the stops of each fleet whose course is on its way
const shown = { marks: "", plans: "", turn: turnOf(document) };
let marks;

function plot(fleet, stops) {
  const button = document.getElementById("plot");
  button.value = `set:plot:${JSON.stringify({ fleet, course: stops })}`;
  button.form.requestSubmit(button);
  unanswered.set(fleet, stops);
  show();

  // If the request fails, the map goes back to what the form holds.
  inTurn(() => {
    if (unanswered.get(fleet) === stops) unanswered.delete(fleet);
    show();
  });
}

function show() {
  const plans = dataOf("star-plans");
  plans.routes = plans.routes.map((route) => {
    const stops = unanswered.get(route.fleet);
    return stops ? board.sketch(route, stops, "Working out the years…") : route;
  });
  board.show(marks, plans, document.getElementById("plot") !== null);
}

function showIfChanged() {
  // A new year, or a battle to command, is announced at the top of the page.
  const isNewTurn = turnOf(document) !== shown.turn;
  if (isNewTurn) scrollTo({ top: 0 });
  shown.turn = turnOf(document);

  const marksText = document.getElementById("star-marks").textContent;
  const plansText = document.getElementById("star-plans").textContent;
  if (!isNewTurn && marksText === shown.marks && plansText === shown.plans) return;
  if (marksText !== shown.marks) marks = JSON.parse(marksText);
  shown.marks = marksText;
  shown.plans = plansText;
  show();
}

const watched = { subtree: true, characterData: true, attributeFilter: ["data-turn"] };
new MutationObserver(showIfChanged).observe(main, watched);
showIfChanged();
