const INPUTS = "input, select, textarea";

// Make an element like a fresh copy of it, without disturbing the focus, the caret or what has been opened.
// `leave(input)` says whether an input keeps the value that it has. An element marked data-held keeps its children.
export function merge(old, fresh, leave = () => false) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
  } else if (old.matches(INPUTS)) {
    const { value, checked } = (!old.name || leave(old)) && !old.readOnly ? old : fresh;
    if (!old.isEqualNode(fresh)) mergeMarkup(old, fresh, leave);
    if (old.value !== value) old.value = value;
    if (old.type === "checkbox") old.checked = checked;
  } else if (old.isEqualNode(fresh)) {
    const twins = fresh.querySelectorAll(INPUTS); // what has been entered is not in the markup
    old.querySelectorAll(INPUTS).forEach((input, index) => merge(input, twins[index], leave));
  } else {
    mergeMarkup(old, fresh, leave);
  }
}

function mergeMarkup(old, fresh, leave) {
  const isOurs = (name) => name === "aria-busy" || (name === "open" && !fresh.hasAttribute("data-faulty"));
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !isOurs(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !isOurs(name)) old.setAttribute(name, value);
  }
  if (!fresh.hasAttribute("data-held")) mergeChildren(old, fresh, leave);
}

function mergeChildren(old, fresh, leave) {
  let place = old.firstChild;
  for (const child of [...fresh.childNodes]) {
    const isSame = (node) => node.nodeName === child.nodeName && node.id === child.id;
    let twin = place;
    while (child.id && twin && !isSame(twin)) twin = twin.nextSibling;
    if (!twin || !isSame(twin)) {
      old.insertBefore(child, place);
      continue;
    }
    while (place !== twin) place = dropped(place);
    merge(twin, child, leave);
    place = twin.nextSibling;
  }
  while (place) place = dropped(place);
}

function dropped(node) {
  const next = node.nextSibling;
  node.remove();
  return next;
}
