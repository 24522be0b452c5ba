// Messages for a worker that is busy.
//
// Python gets no events while it works, and shared memory needs headers that a plain host does not
// send. But a worker may make a request and wait for the answer. So it asks the service worker,
// which asks the mailbox, over a channel of the mailbox's name.

const ADDRESS = new URL("../../mail", import.meta.url);

export class Mailbox {
  constructor() {
    this.name = crypto.randomUUID();
    this.messages = [];
    this.timer = null; // runs while the worker waits for a message
    this.channel = new BroadcastChannel(this.name);
    this.channel.onmessage = ({ data: patience }) => {
      if (this.messages.length || !patience) this.answer();
      else this.timer = setTimeout(() => this.answer(), patience);
    };
  }

  leave(message) {
    this.messages.push(message);
    if (this.timer) this.answer();
  }

  answer() {
    clearTimeout(this.timer);
    this.timer = null;
    this.channel.postMessage(this.messages.shift() ?? null);
  }

  empty() {
    this.messages = [];
  }

  close() {
    clearTimeout(this.timer);
    this.channel.close();
  }
}

// For the worker: the next message, or nothing if none comes within so many milliseconds.
export function collect(name, patience) {
  const request = new XMLHttpRequest();
  request.open("GET", `${ADDRESS}?${new URLSearchParams({ name, patience })}`, false);
  request.responseType = "arraybuffer";
  request.send();
  const hasMessage = request.status === 200 && request.response.byteLength > 0;
  return hasMessage ? new Uint8Array(request.response) : undefined;
}
