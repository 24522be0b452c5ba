// Turns the offline page's form into an order code. Its controls are those of the served pages,
// so an input is named by how it is read and by its path, as in "numbers:move_to".

const BASE32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";
const form = document.getElementById("orders");
const codeBox = document.getElementById("code");
const copyButton = document.getElementById("copy");
let copiesMade = 0;
let updatesBegun = 0;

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

function fillShared(element) {
  for (const place of element.querySelectorAll("[data-shared]")) {
    for (const id of place.dataset.shared.trim().split(" ").filter(Boolean)) {
      place.append(copyOf(document.getElementById(id)));
    }
    delete place.dataset.shared;
    fillShared(place);
  }
}

function addRow(list) {
  const template = list.querySelector(":scope > template");
  template.before(copyOf(template));
  fillShared(list);
}

// The keys and positions that lead to an input's value. A row's position is its place on the page.
function pathOf(input) {
  const positions = [];
  for (let row = input.closest(".row"); row; row = row.parentNode.closest(".row")) {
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

function isFilledIn(input) {
  return input.type === "checkbox" ? input.checked : input.value.trim() !== "";
}

function readShip(ship) {
  const orders = Object.create(null);
  const inputs = ship.querySelectorAll("input:not([type=hidden]), select, textarea");
  for (const input of [...inputs].filter(isFilledIn)) {
    const path = pathOf(input);
    let holder = orders;
    path.slice(0, -1).forEach((step, depth) => {
      holder[step] ??= typeof path[depth + 1] === "number" ? [] : Object.create(null);
      holder = holder[step];
    });
    holder[path.at(-1)] = readInput(input, holder[path.at(-1)]);
  }
  return orders;
}

function readOrders() {
  const ships = Object.create(null);
  for (const ship of form.querySelectorAll("[data-ship]")) {
    const orders = readShip(ship);
    const hasOrders = Object.keys(orders).length > 0;
    if (hasOrders) ships[JSON.parse(ship.dataset.ship)] = orders;
    ship.querySelector("output").value = hasOrders ? "ordered" : "";
  }
  return { ...JSON.parse(form.dataset.heading), ships };
}

async function encode(data) {
  const withoutBlankRows = (_key, value) => (Array.isArray(value) ? Object.values(value) : value);
  const plain = new Blob([JSON.stringify(data, withoutBlankRows)]).stream();
  const packed = plain.pipeThrough(new CompressionStream("deflate"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  const bits = [...bytes].map((byte) => byte.toString(2).padStart(8, "0")).join("");
  const letters = bits.match(/.{1,5}/g).map((five) => BASE32[parseInt(five.padEnd(5, "0"), 2)]);
  return `${form.dataset.prefix}:${letters.join("")}.`;
}

function checkNumber(input) {
  const text = input.value.trim();
  const least = Number(input.getAttribute("aria-valuemin"));
  const most = Number(input.getAttribute("aria-valuemax"));
  const fits = /^[+-]?\d+$/.test(text) && Number(text) >= least && Number(text) <= most;
  input.setCustomValidity(!text || fits ? "" : `Give a whole number from ${least} to ${most}.`);
}

function checkNumbers(input) {
  const fits = /^[\d+\-−,;\s[\]()]*$/.test(input.value);
  input.setCustomValidity(fits ? "" : "Give numbers, such as 3, -4.");
}

async function update() {
  updatesBegun += 1;
  const thisUpdate = updatesBegun;
  form.querySelectorAll("[role=spinbutton]").forEach(checkNumber);
  form.querySelectorAll("[name^='numbers:']").forEach(checkNumbers);
  const isValid = form.checkValidity();
  codeBox.value = "";
  copyButton.disabled = true;
  copyButton.textContent = isValid ? "Copy the code" : "Mend the number in red first";
  if (!isValid) return;

  const code = await encode(readOrders());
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

form.addEventListener("input", update);
form.addEventListener("toggle", ({ target }) => fillShared(target), true);
form.addEventListener("submit", (event) => event.preventDefault());
form.addEventListener("click", ({ target }) => {
  if (target.matches("[data-add]")) addRow(target.closest(".list"));
  if (target.matches(".remove")) {
    target.closest(".row").remove();
    update();
  }
});
copyButton.addEventListener("click", copyCode);
update();
