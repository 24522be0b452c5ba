// The controls of an order form, made from the fields that `referee/board/forms.py` describes.
import { valueAt, withValue } from "./orders.js";
import { html } from "./shapes.js";
import { describeValue } from "./words.js";

const WHOLE = /^[+-]?\d+$/;
let controlsMade = 0;

// A `slot` is where a field's value is kept: { read(), write(value, path), usual }. Each control
// is { element, refresh }, and `refresh` makes it show what the slot holds.
export function control(fleet, field, slot) {
  if (field.kind === "group") return group(fleet, field, slot);
  if (field.kind === "several") return several(fleet, field, slot);
  const isList = field.kind === "choice" || field.kind === "flag";
  const options = field.kind === "choice" ? fleet.optionsOf(field) : [true, false];
  const { element: input, refresh } = isList ? list(options, slot) : box(field, slot);

  controlsMade += 1;
  input.id = `order-${controlsMade}`;
  input.setAttribute("aria-describedby", `${input.id}-help`);
  const help = html("small", { id: `${input.id}-help` }, capital(field.help));
  const label = html("label", { for: input.id }, field.label);
  return { element: html("div", { class: "field" }, label, input, help), refresh };
}

export function controls(fleet, fields, slot) {
  const made = fields.map((field) => control(fleet, field, slotWithin(slot, field.key)));
  return {
    element: html("div", { class: "fields" }, made.map((each) => each.element)),
    refresh: () => made.forEach((each) => each.refresh()),
  };
}

export function slotWithin(slot, key) {
  return {
    read: () => valueAt(slot.read(), [key]),
    write: (value, path = []) => slot.write(value, [key, ...path]),
    usual: valueAt(slot.usual, [key]),
  };
}

const capital = (words) => words.charAt(0).toUpperCase() + words.slice(1);
const blankText = ({ usual }) => (usual === undefined ? "" : `now ${describeValue(usual)}`);

function list(options, slot) {
  const element = html(
    "select",
    { onchange: () => slot.write(options[element.selectedIndex - 1]) },
    html("option", {}, blankText(slot) || "–"),
    options.map((option) => html("option", {}, describeValue(option))),
  );
  const refresh = () => {
    element.selectedIndex = options.indexOf(slot.read()) + 1;
  };
  return { element, refresh };
}

// What cannot be read is marked, and gives no order.
function box(field, slot) {
  const take = () => {
    const text = element.value.trim();
    const { value, problem = "" } = text ? READERS[field.kind](text, field) : {};
    element.setCustomValidity(problem);
    slot.write(value);
  };
  const inputmode = field.kind === "whole" && field.low >= 0 && "numeric";
  const element = html("input", { type: "text", inputmode, placeholder: blankText(slot) });
  element.addEventListener("input", take);
  element.addEventListener("change", () => element.reportValidity());
  const refresh = () => {
    if (element === document.activeElement || !element.validity.valid) return;
    element.value = slot.read() === undefined ? "" : describeValue(slot.read());
  };
  return { element, refresh };
}

const READERS = {
  text: (text) => ({ value: text }),
  whole(text, { low, high }) {
    const digits = text.replace("−", "-");
    const value = Number(digits);
    if (WHOLE.test(digits) && value >= low && value <= high) return { value };
    return { problem: `Give a whole number from ${low} to ${high}.` };
  },
  point(text) {
    const words = text.replaceAll("−", "-").match(/[^\s,;[\]()]+/g) ?? [];
    const isPoint = words.length === 2 && words.every((word) => WHOLE.test(word));
    return isPoint ? { value: words.map(Number) } : { problem: "Give two numbers, such as 3, -4." };
  },
};

// Its controls are made when it is first opened.
function group(fleet, field, slot) {
  let inside = null;
  const gist = html("small");
  const element = html("details", { class: "group" }, html("summary", {}, field.label, " ", gist));
  element.addEventListener("toggle", () => {
    if (inside) return;
    inside = controls(fleet, fleet.fields(field.fields), slot);
    element.append(inside.element);
    inside.refresh();
  });
  const refresh = () => {
    gist.textContent = slot.read() ? describeValue(slot.read()) : field.help;
    inside?.refresh();
  };
  return { element, refresh };
}

// A row for each item, and an empty one to add another.
function several(fleet, field, slot) {
  const items = () => [slot.read() ?? []].flat();
  const rows = [];
  const addRow = () => {
    const index = rows.length;
    const write = (value, path = []) => {
      const changed = items();
      changed[index] = withValue(changed[index], path, value);
      const kept = changed.filter((item) => item !== undefined);
      slot.write(kept.length > 0 ? kept : undefined);
    };
    const label = index === 0 ? field.label : `${field.label} ${index + 1}`;
    const each = { ...fleet.shared[field.each], label, help: index === 0 ? field.help : "" };
    rows.push(control(fleet, each, { read: () => items()[index], write }));
    element.append(rows.at(-1).element);
  };
  const element = html("div", { class: "several" });
  const refresh = () => {
    while (rows.length <= items().length) addRow();
    rows.forEach((row, index) => {
      row.element.hidden = index > items().length;
      row.refresh();
    });
  };
  return { element, refresh };
}
