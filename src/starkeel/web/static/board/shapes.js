// Making elements. Text is only ever set as text, so a name can be anything.

const SVG = "http://www.w3.org/2000/svg";
// A drawing may come from a file that somebody sent, so it can hold nothing that acts or loads.
const TAGS = new Set(["g", "path", "circle", "rect", "line", "text"]);
const ATTRIBUTES = new Set([
  "d", "r", "rx", "x", "y", "cx", "cy", "x1", "y1", "x2", "y2", "width", "height", "transform",
  "opacity", "fill", "stroke", "stroke-width", "stroke-dasharray", "font-size", "font-weight",
  "text-anchor", "letter-spacing",
]);

// An attribute that is null or false is left out, and one such as `onclick` is a listener.
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value !== null && value !== undefined && value !== false) {
      element.setAttribute(name, value);
    }
  }
  element.append(...children.flat().filter((child) => child || child === 0));
  return element;
}

export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS(SVG, tag), attributes, children);
}

export function line(start, end, attributes) {
  return svg("line", { x1: start.x, y1: start.y, x2: end.x, y2: end.y, ...attributes });
}

// A group of the shapes that `reports/board/shapes.py` describes.
export function drawing(shapes) {
  const elements = [];
  for (const [tag, attributes, inside] of shapes) {
    if (!TAGS.has(tag)) continue;
    const allowed = Object.entries(attributes).filter(
      ([name, value]) => ATTRIBUTES.has(name) && !String(value).includes("url"),
    );
    const content = typeof inside === "string" ? inside : [...drawing(inside).children];
    elements.push(svg(tag, Object.fromEntries(allowed), content));
  }
  return svg("g", {}, elements);
}

export function button(label, onclick, attributes = {}) {
  return html("button", { type: "button", onclick, ...attributes }, label);
}
