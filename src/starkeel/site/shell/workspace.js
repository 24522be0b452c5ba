// The workspace lives in IndexedDB, which all tabs share. Python works on a copy in memory, which
// is brought up to date before each request. What a request changes is stored in one transaction,
// so a crash leaves all of it or none.
import { filesUnder, writeFile } from "./files.js";

export const WORKSPACE = "/workspace";
const NAME = `starkeel ${new URL("..", import.meta.url).pathname}`; // a host may have other sites
const INDEX = "index"; // its key. It maps each path to a revision, and is beside the files.
const STORE = "files";

export class Workspace {
  // For each file in memory: the revision that it is, and how it looked when that was so.
  #known = new Map();
  #fileSystem;

  constructor(fileSystem) {
    this.#fileSystem = fileSystem;
    fileSystem.mkdirTree(WORKSPACE);
  }

  // Run a step while no other tab, and no other request of this one, has the workspace.
  alone(step) {
    return navigator.locks.request(NAME, step);
  }

  // Take in what other tabs have stored.
  async load() {
    await inTransaction("readonly", async (store) => {
      const index = (await resultOf(store.get(INDEX))) ?? new Map();
      for (const path of this.#known.keys()) {
        if (!index.has(path)) this.#drop(path);
      }
      const isNew = ([path, revision]) => this.#known.get(path)?.revision !== revision;
      const fetchOne = async ([path, revision]) => {
        const { bytes, changed } = await resultOf(store.get(path));
        writeFile(this.#fileSystem, path, bytes);
        this.#fileSystem.utime(path, changed, changed);
        this.#note(path, revision);
      };
      await Promise.all([...index].filter(isNew).map(fetchOne));
    });
  }

  // Store what has changed, and say whether anything had. If the browser refuses, the changes are
  // dropped from memory too, so that no page shows them as saved.
  async save() {
    const present = new Set(filesUnder(this.#fileSystem, WORKSPACE));
    const written = [...present].filter((path) => this.#known.get(path)?.look !== this.#look(path));
    const removed = [...this.#known.keys()].filter((path) => !present.has(path));
    if (written.length + removed.length === 0) return false;

    const revision = crypto.randomUUID();
    try {
      await inTransaction("readwrite", (store) => this.#write(store, written, removed, revision));
    } catch (error) {
      for (const path of written) this.#drop(path);
      throw error;
    } finally {
      for (const path of removed) this.#known.delete(path);
    }
    for (const path of written) this.#note(path, revision);
    return true;
  }

  async #write(store, written, removed, revision) {
    const index = (await resultOf(store.get(INDEX))) ?? new Map();
    for (const path of [...written, ...removed]) {
      // This can be so only if the store could not be read before the request.
      if (index.get(path) !== this.#known.get(path)?.revision) {
        throw new DOMException(`${path} was not loaded`, "InvalidStateError");
      }
    }
    for (const path of written) {
      const changed = this.#fileSystem.stat(path).mtime.getTime();
      store.put({ bytes: this.#fileSystem.readFile(path), changed }, path);
      index.set(path, revision);
    }
    for (const path of removed) {
      store.delete(path);
      index.delete(path);
    }
    store.put(index, INDEX);
  }

  #look(path) {
    const { ino, size, mtime } = this.#fileSystem.stat(path);
    return `${ino} ${size} ${mtime.getTime()}`;
  }

  #note(path, revision) {
    this.#known.set(path, { revision, look: this.#look(path) });
  }

  #drop(path) {
    this.#fileSystem.unlink(path);
    this.#known.delete(path);
  }
}

// It ends only when all is on the disk. A connection is not kept, since browsers may close one.
async function inTransaction(mode, step) {
  const opening = indexedDB.open(NAME, 1);
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  const database = await resultOf(opening);
  const transaction = database.transaction(STORE, mode, { durability: "strict" });
  database.close(); // once the transaction is over

  const ended = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
  const stepped = step(transaction.objectStore(STORE));
  stepped.catch(() => transaction.error ?? transaction.abort());
  await Promise.all([stepped, ended]);
}

function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}
