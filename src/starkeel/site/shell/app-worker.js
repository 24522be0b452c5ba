// The worker in which the web app runs. Each tab has one.
import { offerWorkers } from "./jobs/starting.js";
import { startPython } from "./python.js";
import { WORKSPACE, Workspace } from "./workspace.js";

const HOME = new URL("..", import.meta.url).href;
const FULL = "This was not saved, because the browser has no room left for this site. "
  + "Free some space on this device, and try again. What you saved before is safe.";
const REFUSED = "This was not saved, because the browser does not let this site store anything. "
  + "Allow it to keep site data, or leave private browsing, and try again.";

const ready = start();
ready.catch(reportError);

addEventListener("message", async ({ data: question, ports: [port] }) => {
  const app = await ready;
  try {
    const answer = await app.workspace.alone(() => answerAndSave(app, question));
    port.postMessage(answer, [answer.body.buffer]);
  } catch (error) {
    port.postMessage(refusal("Starkeel has stopped. Reload the page to start it again."));
    reportError(error);
  }
});

async function start() {
  const python = await startPython();
  postMessage("python started");
  offerWorkers(python);
  const bridge = python.pyimport("starkeel.site.starting").start_app(WORKSPACE, HOME);
  return { python, bridge, workspace: new Workspace(python.FS) };
}

// No answer leaves until what it speaks of is stored.
async function answerAndSave(app, question) {
  const loadFailure = await app.workspace.load().then(() => null, storageFailure);
  const answer = await askPython(app, question);
  try {
    answer.hasSaved = await app.workspace.save();
  } catch (error) {
    app.bridge.forget_answers();
    const isFull = storageFailure(error) === "QuotaExceededError";
    if (question.method !== "GET") return refusal(isFull ? FULL : REFUSED);
  }
  return { ...answer, isStoreClosed: Boolean(loadFailure) };
}

function storageFailure(error) {
  if (!(error instanceof DOMException)) throw error;
  return error.name;
}

async function askPython({ python, bridge }, { method, address, headers, body }) {
  const given = [python.toPy(headers), python.toPy(body)];
  const result = await bridge.answer(method, address, ...given);
  const [status, answerHeaders, content] = result.toJs({ dict_converter: Object.fromEntries });
  for (const proxy of [...given, result]) proxy.destroy();
  return { status, headers: answerHeaders, body: content };
}

// The app's scripts show its text as a warning, and the shell does so for a plain form.
function refusal(text) {
  const headers = { "content-type": "text/plain; charset=utf-8" };
  return { status: 500, headers, body: new TextEncoder().encode(text), trouble: text };
}
