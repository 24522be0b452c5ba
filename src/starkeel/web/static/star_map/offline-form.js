// The offline page's form, as orders and back. Its controls are those of the served pages, so an
// input is named by how it is read and by its path, as in "text:course/0". Each section of the form
// says where its paths begin, and gets its controls from templates when it is first needed.

export const form = document.getElementById("orders");
const INPUTS = "input:not([type=hidden]), select, textarea";
let copiesMade = 0;

const newTable = () => Object.create(null); // in which a name can be anything
const sections = () => [...form.querySelectorAll("[data-section]")];
const startOf = (section) => JSON.parse(section.dataset.section);

export function valueAt(orders, path) {
  return path.reduce((holder, step) => {
    return holder && Object.hasOwn(holder, step) ? holder[step] : undefined;
  }, orders);
}

function setValueAt(orders, path, value) {
  let holder = orders;
  path.slice(0, -1).forEach((step, depth) => {
    holder[step] ??= typeof path[depth + 1] === "number" ? [] : newTable();
    holder = holder[step];
  });
  holder[path.at(-1)] = value;
}

// A template's contents, with ids that no other copy has.
function copyOf(template) {
  const copy = template.content.cloneNode(true);
  copiesMade += 1;
  for (const attribute of ["id", "for", "list", "aria-describedby"]) {
    for (const element of copy.querySelectorAll(`[${attribute}]`)) {
      element.setAttribute(attribute, `${copiesMade}-${element.getAttribute(attribute)}`);
    }
  }
  return copy;
}

function fillShared(place) {
  const ids = place.dataset.shared?.split(" ").filter(Boolean) ?? [];
  delete place.dataset.shared;
  for (const id of ids) place.append(copyOf(document.getElementById(id)));
  place.querySelectorAll("[data-shared]").forEach(fillShared);
}

function addRow(list) {
  const template = list.querySelector(":scope > template");
  template.before(copyOf(template));
  fillShared(list);
}

// The keys and positions that lead to an input's value. A row's position is its place on the page.
function pathOf(input) {
  const positions = [];
  for (let row = input.closest(".row"); row; row = row.parentElement?.closest(".row")) {
    positions.unshift([...row.parentNode.querySelectorAll(":scope > .row")].indexOf(row));
  }
  const steps = input.name.split(":")[1].split("/");
  return steps.map((step) => {
    if (/^\d+$/.test(step)) return positions.shift();
    return decodeURIComponent(step.replace(/^'/, ""));
  });
}

// What an input says. `earlier` is what others of its name have said.
function readInput(input, earlier = []) {
  const [reading] = input.name.split(":");
  if (reading === "ticked") return [...earlier, input.value];
  if (reading === "numbers") return input.value.match(/[^\s,;[\]()]+/g) ?? [];
  return input.matches("select") ? input.value : input.value.trim();
}

function writeInput(input, value) {
  let text = String(value ?? "");
  if (typeof value === "boolean") text = value ? "yes" : "no";
  if (input.type === "checkbox") input.checked = [value, text].flat().includes(input.value);
  else input.value = text;
}

function isFilledIn(input) {
  return input.type === "checkbox" ? input.checked : input.value.trim() !== "";
}

export function readOrders() {
  const orders = newTable();
  for (const section of sections()) {
    const inputs = [...section.querySelectorAll(INPUTS)].filter(isFilledIn);
    for (const input of inputs) {
      const path = [...startOf(section), ...pathOf(input)];
      setValueAt(orders, path, readInput(input, valueAt(orders, path)));
    }
    const badge = section.parentNode.querySelector(":scope > summary > output");
    if (badge) badge.value = inputs.length > 0 ? "ordered" : "";
  }
  const withoutBlankRows = (_key, value) => (Array.isArray(value) ? Object.values(value) : value);
  return JSON.parse(JSON.stringify(orders, withoutBlankRows));
}

// Make the form hold just these orders. A fleet that they split off gets a section of its own.
export function writeOrders(orders) {
  addFleets(orders);
  for (const section of sections()) {
    const own = valueAt(orders, startOf(section));
    if (own) fillShared(section);
    for (const list of section.querySelectorAll(".list")) {
      const input = list.querySelector(":scope > template").content.querySelector("[name*=':']");
      const path = pathOf(input);
      const items = valueAt(own, path.slice(0, path.findIndex(Number.isInteger))) ?? [];
      list.querySelectorAll(":scope > .row").forEach((row) => row.remove());
      items.forEach(() => addRow(list));
    }
    for (const input of section.querySelectorAll(INPUTS)) {
      writeInput(input, valueAt(own, pathOf(input)));
    }
  }
}

// Each fleet that ships are sent to can be given orders, for as long as it is named or has some.
function addFleets(orders) {
  const wanted = Object.values(orders.ships ?? {}).map((ship) => ship.fleet);
  wanted.push(...Object.keys(orders.fleets ?? {}));
  const table = document.getElementById("fleets");
  const nameOf = (section) => startOf(section)[1];
  for (const section of table.querySelectorAll("[data-is-new]")) {
    if (!wanted.includes(nameOf(section))) section.parentNode.remove();
  }
  for (const name of wanted.filter(Boolean)) {
    const names = [...table.querySelectorAll("[data-section]")].map(nameOf);
    if (names.some((other) => other.toLowerCase() === name.toLowerCase())) continue;
    const group = copyOf(document.getElementById("new-fleet"));
    group.querySelector("summary").prepend(name);
    group.querySelector("[data-is-new]").dataset.section = JSON.stringify(["fleets", name]);
    table.append(group);
  }
}

function checkNumber(input) {
  const text = input.value.trim();
  const least = Number(input.getAttribute("aria-valuemin"));
  const most = Number(input.getAttribute("aria-valuemax"));
  const fits = /^[+-]?\d+$/.test(text) && Number(text) >= least && Number(text) <= most;
  input.setCustomValidity(!text || fits ? "" : `Give a whole number from ${least} to ${most}.`);
}

export function numbersFit() {
  form.querySelectorAll("[role=spinbutton]").forEach(checkNumber);
  return form.checkValidity();
}

export function watchForm(onChange) {
  const fillOpened = ({ target }) => {
    target.querySelectorAll(":scope > [data-section]").forEach(fillShared);
  };
  form.addEventListener("input", onChange);
  form.addEventListener("change", () => addFleets(readOrders()));
  form.addEventListener("toggle", fillOpened, { capture: true });
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("click", ({ target }) => {
    if (target.matches("[data-add]")) addRow(target.closest(".list"));
    if (target.matches(".remove")) {
      target.closest(".row").remove();
      onChange();
    }
  });
}
