// Starting Python in a worker, with Starkeel ready to be imported.
import { loadPyodide } from "../python/pyodide.mjs";
import { writeFile } from "./files.js";

const HOME = new URL("..", import.meta.url).href;
const BATTLES = "/wasm";
const PROGRAM = "/program";
const PACKS = ["libraries.pack", "starkeel.pack", "league.pack"];
const NEWLINE = 10;

export async function startPython() {
  const packs = Promise.all(PACKS.map((name) => fetchBytes(`python/${name}`)));
  const battles = fetchBattles();
  const python = await loadPyodide({
    indexURL: `${HOME}python/`,
    env: { PYTHONPATH: PROGRAM, PYTHONDONTWRITEBYTECODE: "1" },
  });
  for (const pack of await packs) unpack(python.FS, pack);
  for (const [name, code] of await battles) writeFile(python.FS, `${BATTLES}/${name}`, code);
  python.pyimport("importlib").invalidate_caches();
  python.pyimport("starkeel.site.starting").load_rule_systems();
  return python;
}

async function fetchBattles() {
  const names = await (await fetch(`${HOME}battles/list.json`)).json();
  return Promise.all(names.map(async (name) => [name, await fetchBytes(`battles/${name}`)]));
}

async function fetchBytes(name) {
  const response = await fetch(HOME + name);
  return new Uint8Array(await response.arrayBuffer());
}

// A pack is a line of JSON with each file's name and size, and then their bytes.
function unpack(fileSystem, pack) {
  let start = pack.indexOf(NEWLINE) + 1;
  const sizes = JSON.parse(new TextDecoder().decode(pack.subarray(0, start)));
  for (const [name, size] of sizes) {
    writeFile(fileSystem, `${PROGRAM}/${name}`, pack.subarray(start, start + size));
    start += size;
  }
}
