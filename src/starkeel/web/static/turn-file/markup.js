// Copying somebody else's markup, without anything that could run, load or lead elsewhere.

const HTML = "http://www.w3.org/1999/xhtml";
const SVG = "http://www.w3.org/2000/svg";
const ELEMENTS = {
  [HTML]: `a abbr article aside b blockquote br button caption code col colgroup datalist dd del
    details dialog div dl dt em fieldset figcaption figure footer form h1 h2 h3 h4 h5 h6 header hr i
    img input kbd label legend li main mark menu meter nav ol optgroup option output p pre progress
    s section select small span strong sub summary sup table tbody td template textarea tfoot th
    thead time tr u ul canvas wbr`.split(/\s+/),
  [SVG]: `svg circle clipPath defs desc ellipse g line linearGradient marker mask path pattern
    polygon polyline radialGradient rect stop symbol text title tspan use`.split(/\s+/),
};
const DEEPEST = 100; // elements, one inside another
const UNSAFE_ATTRIBUTE = /^(on|form|style$|action$|srcset$|ping$|background$|target$|is$)/;

// A copy of the node's children, for this document.
export function safeCopy(parent, depth = 0) {
  const copy = document.createDocumentFragment();
  for (const node of parent.childNodes) {
    if (node.nodeType === Node.TEXT_NODE) copy.append(node.data);
    else if (depth < DEEPEST && isAllowed(node)) copy.append(copyElement(node, depth));
  }
  return copy;
}

function isAllowed(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return false;
  if (node.localName === "script") {
    return node.namespaceURI === HTML && node.getAttribute("type") === "application/json";
  }
  return ELEMENTS[node.namespaceURI]?.includes(node.localName);
}

function copyElement(element, depth) {
  const copy = document.createElementNS(element.namespaceURI, element.localName);
  for (const { name, value } of element.attributes) {
    if (isSafe(name, value)) copy.setAttribute(name, value);
  }
  insideOf(copy).append(safeCopy(insideOf(element), depth + 1));
  return copy;
}

function insideOf(element) {
  return element.localName === "template" ? element.content : element;
}

function isSafe(name, value) {
  if (name === "href") return value.startsWith("#");
  if (name === "src") return value.startsWith("data:image/");
  return /^[a-z][\w-]*$/i.test(name) && !UNSAFE_ATTRIBUTE.test(name);
}
