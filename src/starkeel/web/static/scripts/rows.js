// Inputs and buttons name a row by its position, as in "text:parts/2/count" and "remove:parts/2:".

export const isRemoval = (pressed) => pressed.startsWith("remove:");

// What a name or a button's value becomes after a removal, or null if it went with the row.
export function afterRemoval(name, removal) {
  const removed = removal.split(":")[1].split("/");
  const [prefix, address, ...rest] = name.split(":");
  if (address === undefined) return name;

  const steps = address.split("/");
  const depth = removed.length - 1;
  const isInSameList = removed.slice(0, depth).every((step, index) => step === steps[index]);
  if (!isInSameList) return name;
  if (steps[depth] === removed[depth]) return null;
  if (Number(steps[depth]) > Number(removed[depth])) steps[depth] -= 1;
  return [prefix, steps.join("/"), ...rest].join(":");
}
