// The requests that take back this page's changes, newest last. The server refuses one that would
// revert someone else's work.

const DEPTH = 100;

export class Undo {
  #requests = [];
  #button = document.querySelector("[data-undo]");

  /** `send(address, data)` makes a request; `finish(id of the row)` follows it, whatever the answer. */
  constructor(queue, { send, finish }) {
    Object.assign(this, { queue, send, finish });
    if (!this.#button) return;
    this.#button.addEventListener("click", () => this.#undo());
    document.addEventListener("keydown", (event) => {
      if (!isShortcut(event) || isTyping(event.target) || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      this.#undo();
    });
  }

  remember(address, data) {
    this.#requests = [...this.#requests, { address, data }].slice(-DEPTH);
    this.#button.ariaDisabled = false;
  }

  /** The autosaves of one spell of typing are taken back together. */
  rememberText(address, field, before, after) {
    const last = this.#requests.at(-1);
    const goesOn = last?.address === address && last.data.field === field && last.data.seen === before;
    const text = goesOn ? this.#requests.pop().data.text : before;
    if (text !== after) this.remember(address, { field, text, seen: after });
    this.#button.ariaDisabled = !this.#requests.length;
  }

  // Through the queue, because the change to take back may still be waiting there.
  #undo() {
    this.queue.flushText();
    this.queue.add({
      run: async () => {
        const last = this.#requests.at(-1);
        if (!last) return;
        const { warning, part = last.address.split("/")[1] } = await this.send(last.address, last.data);
        if (warning) this.queue.tell(warning);
        this.queue.announce(this.#button.dataset.done);
        this.#forget(part);
      },
      refused: ({ status, message }) => {
        this.queue.tell(status === 409 ? this.#button.dataset.overtaken : message);
        this.#forget();
      },
    });
  }

  #forget(part) {
    this.#requests.pop();
    this.#button.ariaDisabled = !this.#requests.length;
    this.finish(part);
  }
}

const isShortcut = (event) =>
  (event.ctrlKey || event.metaKey) && !event.shiftKey && !event.altKey && event.key.toLowerCase() === "z";

// An empty search box has nothing of its own to undo, and holds the focus after a step is added.
const isTyping = (element) => element.matches("textarea, input:not([role=combobox]:placeholder-shown)");
