"use strict";
{
  const form = document.getElementById("orders");
  const code = document.getElementById("code");
  const copy = document.getElementById("copy");

  const parts = (node) =>
    [...node.querySelectorAll("[data-kind]")].filter(
      (part) => part.parentNode.closest("[data-kind]") === node,
    );

  // The value of a control, or undefined if it is blank.
  const read = (node) => {
    const kind = node.dataset.kind;
    if (kind === "group" || kind === "list") {
      const given = parts(node).map((part) => [JSON.parse(part.dataset.key), read(part)]);
      const pairs = given.filter(([, value]) => value !== undefined);
      const badge = node.querySelector(":scope > summary > output");
      if (badge) badge.value = pairs.length ? "ordered" : "";
      if (!pairs.length) return undefined;
      return kind === "group" ? Object.fromEntries(pairs) : pairs.map(([, value]) => value);
    }
    const text = node.value.trim();
    if (!text) return undefined;
    if (kind === "numbers") return text.match(/[^\s,;[\]()]+/g) ?? undefined;
    const isJson = kind === "choice" && node.selectedOptions[0].hasAttribute("value");
    return isJson ? JSON.parse(text) : text;
  };

  const encode = async (data) => {
    const plain = new Blob([JSON.stringify(data)]).stream();
    const packed = plain.pipeThrough(new CompressionStream("deflate"));
    const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
    const bits = [...bytes].map((byte) => byte.toString(2).padStart(8, "0")).join("");
    const letter = (five) => "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567"[parseInt(five.padEnd(5, "0"), 2)];
    return `${form.dataset.prefix}:${bits.match(/.{1,5}/g).map(letter).join("")}.`;
  };

  const checkNumber = (input) => {
    const text = input.value.trim();
    const { low, high } = input.dataset;
    const fits = /^[+-]?\d+$/.test(text) && Number(text) >= low && Number(text) <= high;
    input.setCustomValidity(!text || fits ? "" : `Give a whole number from ${low} to ${high}.`);
  };

  let changes = 0;
  const update = async () => {
    const change = ++changes;
    const ships = read(form.querySelector("[data-kind]")) ?? {};
    form.querySelectorAll("[data-low]").forEach(checkNumber);
    const valid = form.checkValidity();
    code.value = "";
    copy.disabled = true;
    copy.textContent = valid ? "Copy the code" : "Mend the number in red first";
    const made = valid ? await encode({ ...JSON.parse(form.dataset.heading), ships }) : "";
    if (change === changes) [code.value, copy.disabled] = [made, !valid];
  };

  // Put the shared parts in their places. Those of a ship wait until it is opened.
  const fill = (node) => {
    for (let place; (place = node.querySelector("[data-shared]")); ) {
      const shared = document.getElementById(`shared-${place.dataset.shared}`);
      place.append(shared.content.cloneNode(true));
      delete place.dataset.shared;
    }
  };

  form.addEventListener("input", update);
  form.addEventListener("toggle", ({ target }) => fill(target), true);
  form.addEventListener("submit", (event) => event.preventDefault());
  form.addEventListener("click", ({ target }) => {
    if (!("add" in target.dataset)) return;
    target.before(target.parentNode.querySelector("template").content.cloneNode(true));
    fill(target.parentNode);
  });
  copy.addEventListener("click", async () => {
    code.select();
    copy.textContent = "Selected: now copy it";
    await navigator.clipboard?.writeText(code.value);
    if (navigator.clipboard) copy.textContent = "Copied";
  });
  update();
}
