// What the app's Python knows as `web_workers`: it starts other workers, and talks to them.
import { filesUnder } from "../files.js";
import { WORKSPACE } from "../workspace.js";
import { Mailbox } from "./mailbox.js";

const WORKER = new URL("worker.js", import.meta.url);

export function offerWorkers(python) {
  const start = (onMessage) => new OtherPython(python.FS, onMessage);
  python.registerJsModule("web_workers", { start, cores: 1 });
}

// `onMessage` is called with each message's bytes, or with nothing if the worker fails.
class OtherPython {
  constructor(fileSystem, onMessage) {
    this.fileSystem = fileSystem;
    this.mailbox = new Mailbox();
    this.worker = new Worker(WORKER, { type: "module", name: this.mailbox.name });
    this.worker.onmessage = (event) => onMessage(event.data);
    this.worker.onerror = () => onMessage();
  }

  send(message, withFiles) {
    if (withFiles) this.mailbox.empty(); // a new job must not read the last one's mail
    const files = withFiles ? this.workspaceFiles() : null;
    this.worker.postMessage({ message: message.toJs(), files });
  }

  leave(message) {
    this.mailbox.leave(message.toJs());
  }

  close() {
    this.worker.onmessage = null;
    this.worker.onerror = null;
    this.worker.terminate();
    this.mailbox.close();
  }

  workspaceFiles() {
    const paths = Array.from(filesUnder(this.fileSystem, WORKSPACE));
    return paths.map((path) => [path, this.fileSystem.readFile(path)]);
  }
}
