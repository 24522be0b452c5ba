// Making an element like a fresh copy of it, without disturbing the focus, the caret or what has
// been opened.

const INPUTS = "input, select, textarea";

// `keepsValue(input)` says whether an input keeps the value that it has.
// An element whose fresh copy is marked data-held keeps its children.
export function merge(old, fresh, keepsValue = () => false) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  } else if (old.matches(INPUTS)) {
    mergeInput(old, fresh, keepsValue);
  } else if (old.isEqualNode(fresh)) {
    // What has been entered is not in the markup.
    const twins = fresh.querySelectorAll(INPUTS);
    old.querySelectorAll(INPUTS).forEach((input, index) => merge(input, twins[index], keepsValue));
  } else {
    mergeMarkup(old, fresh, keepsValue);
  }
}

function mergeInput(old, fresh, keepsValue) {
  const isKept = (!old.name || keepsValue(old)) && !old.readOnly;
  const { value, checked } = isKept ? old : fresh;
  if (!old.isEqualNode(fresh)) mergeMarkup(old, fresh, keepsValue);
  if (old.value !== value) old.value = value;
  if (old.type === "checkbox") old.checked = checked;
}

function mergeMarkup(old, fresh, keepsValue) {
  const stays = (name) => {
    if (name === "open") return !fresh.hasAttribute("data-faulty");
    return name === "aria-busy";
  };
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !stays(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !stays(name)) old.setAttribute(name, value);
  }
  if (!fresh.hasAttribute("data-held")) mergeChildren(old, fresh, keepsValue);
}

// A child with an id is looked for among all that follow. Any other must be next in line.
function mergeChildren(old, fresh, keepsValue) {
  let place = old.firstChild;
  for (const child of [...fresh.childNodes]) {
    const isSame = (node) => node.nodeName === child.nodeName && node.id === child.id;
    let twin = place;
    while (child.id && twin && !isSame(twin)) twin = twin.nextSibling;
    if (!twin || !isSame(twin)) {
      old.insertBefore(child, place);
      continue;
    }
    while (place !== twin) place = removeAndAdvance(place);
    merge(twin, child, keepsValue);
    place = twin.nextSibling;
  }
  while (place) place = removeAndAdvance(place);
}

function removeAndAdvance(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}
