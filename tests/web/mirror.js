// For on_site.py: around each request, copies changes between a test's folder and the site's store.
/* global changeFolder, changesInFolder */
{
  const NAME = `starkeel ${location.pathname}`;
  const WORKSPACE = "/workspace/";
  let before = new Map();

  const resultOf = (request) => new Promise((resolve) => {
    request.onsuccess = () => resolve(request.result);
  });
  const withStore = (step) => navigator.locks.request(NAME, async () => {
    const opening = indexedDB.open(NAME, 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("files");
    const database = await resultOf(opening);
    const store = database.transaction("files", "readwrite").objectStore("files");
    database.close();
    return step(store, (await resultOf(store.get("index"))) ?? new Map());
  });

  const copyIn = async () => {
    const changes = await changesInFolder();
    await withStore((store, index) => {
      for (const [name, content] of Object.entries(changes)) {
        const path = WORKSPACE + name;
        if (content === null) {
          index.delete(path);
        } else {
          store.put({ bytes: Uint8Array.fromBase64(content), changed: Date.now() }, path);
          index.set(path, crypto.randomUUID());
        }
      }
      before = index;
      return resultOf(store.put(index, "index"));
    });
  };

  const copyOut = async () => {
    const changes = {};
    await withStore(async (store, index) => {
      for (const path of new Set([...before.keys(), ...index.keys()])) {
        if (before.get(path) === index.get(path)) continue;
        const file = index.has(path) ? await resultOf(store.get(path)) : null;
        changes[path.slice(WORKSPACE.length)] = file?.bytes.toBase64() ?? null;
      }
    });
    await changeFolder(changes);
  };

  const { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (question, [port]) {
    navigator.locks.request("mirror", async () => {
      await copyIn();
      const channel = new MessageChannel();
      postMessage.call(this, question, [channel.port2]);
      const { data: answer } = await new Promise((resolve) => {
        channel.port1.onmessage = resolve;
      });
      await copyOut();
      port.postMessage(answer);
    });
  };
}
