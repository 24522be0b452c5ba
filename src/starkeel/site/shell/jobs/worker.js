// A worker that does one long job at a time, or helps with one.
import { filesUnder, writeFile } from "../files.js";
import { startPython } from "../python.js";
import { WORKSPACE } from "../workspace.js";
import { collect } from "./mailbox.js";

const CORES_TO_A_GIGABYTE = 2; // each core's Python needs memory of its own

const ready = start();

addEventListener("message", async ({ data: { message, files } }) => {
  try {
    const python = await ready;
    if (files) replaceWorkspace(python.FS, files);
    python.pyimport("starkeel.tasks.browser.inside").serve(message);
  } catch (error) {
    reportError(error); // whoever started this worker hears of it
  }
});

async function start() {
  const python = await startPython();
  const affordable = CORES_TO_A_GIGABYTE * (navigator.deviceMemory ?? Infinity);
  python.registerJsModule("web_workers", {
    cores: Math.max(1, Math.min(navigator.hardwareConcurrency, affordable)),
    reply: (message) => postMessage(message.toJs()),
    collect: (patience) => collect(self.name, patience),
  });
  return python;
}

function replaceWorkspace(fileSystem, files) {
  fileSystem.mkdirTree(WORKSPACE);
  for (const path of Array.from(filesUnder(fileSystem, WORKSPACE))) fileSystem.unlink(path);
  for (const [path, bytes] of files) writeFile(fileSystem, path, bytes);
}
