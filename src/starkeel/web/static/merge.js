// Make an element like a fresh copy of it, without disturbing the focus, the caret or what has been opened.
// `leave(input)` says whether an input keeps the value that it has. An element marked data-held keeps its children.
export function merge(old, fresh, leave = () => false) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  const isInput = old.matches("input, select, textarea");
  const source = isInput && (!old.name || leave(old)) && !old.readOnly ? old : fresh;
  const { value, checked } = source;
  const isOurs = (name) => name === "aria-busy" || (name === "open" && !fresh.hasAttribute("data-faulty"));
  for (const name of old.getAttributeNames()) {
    if (!fresh.hasAttribute(name) && !isOurs(name)) old.removeAttribute(name);
  }
  for (const { name, value } of fresh.attributes) {
    if (old.getAttribute(name) !== value && !isOurs(name)) old.setAttribute(name, value);
  }
  if (!fresh.hasAttribute("data-held")) mergeChildren(old, fresh, leave);
  if (isInput && old.value !== value) old.value = value;
  if (isInput && old.type === "checkbox") old.checked = checked;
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
