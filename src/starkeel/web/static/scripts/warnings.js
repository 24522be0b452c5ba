// The bar that says what has failed. Each warning has a topic, and stays until that is put right.
import { Failure } from "./requests.js";

const bar = document.getElementById("trouble");
const warnings = new Map();

// A minor warning is about the connection. It gives way to any other, and any success ends it.
export function warn(topic, text, { minor = false } = {}) {
  warnings.set(topic, { text, minor });
  draw();
}

export function clearWarning(topic) {
  warnings.delete(topic);
  draw();
}

export function clearAllWarnings() {
  warnings.clear();
  draw();
}

// Run a step that makes requests. If one fails, `explain` words the warning.
export async function attempt(topic, step, explain, options) {
  try {
    await step();
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    warn(topic, explain(error), options);
    return;
  }
  for (const [other, warning] of warnings) {
    if (warning.minor) warnings.delete(other);
  }
  clearWarning(topic);
}

function draw() {
  const all = [...warnings.values()];
  const major = all.filter((warning) => !warning.minor);
  const shown = major.length > 0 ? major : all.slice(-1);
  const text = shown.map((warning) => warning.text).join("\n");
  if (bar.textContent !== text) bar.textContent = text; // or a screen reader says it again
  bar.hidden = !text;
}
