// The requests that take back this tab's changes to a path, newest last. They outlast a reload and
// a change of language. The server refuses one that would revert someone else's work.

const DEPTH = 100;

export class Undo {
  #requests = [];
  #button = document.querySelector("[data-undo]");

  /** `send(address, data, language)` makes a request; `finish(id of the row)` follows it, whatever the answer. */
  constructor({ queue, dataset }, { send, finish }) {
    Object.assign(this, { queue, send, finish, language: dataset.language, key: `undo ${dataset.editor} ${dataset.url}` });
    if (!this.#button) return;
    this.#keep(JSON.parse(sessionStorage.getItem(this.key)) ?? []);
    this.#button.addEventListener("click", () => this.#undo());
    document.addEventListener("keydown", (event) => {
      if (!isShortcut(event) || isTyping(event.target) || document.querySelector("dialog[open]")) return;
      event.preventDefault();
      this.#undo();
    });
  }

  /** A change that is still waiting, as when offline, can be taken back too. */
  offer() {
    this.#button.ariaDisabled = false;
  }

  remember(address, data) {
    this.#keep([...this.#requests, { address, data, language: this.language }].slice(-DEPTH));
  }

  /** The autosaves of one spell of typing are taken back together. */
  rememberText(address, edit) {
    const last = this.#requests.at(-1);
    const isSameField = last?.address === address && last.language === this.language && last.data.field === edit.field;
    const text = isSameField && last.data.seen === edit.seen ? this.#requests.pop().data.text : edit.seen;
    if (text === edit.text) this.#keep(this.#requests);
    else this.remember(address, { ...edit, text, seen: edit.text });
  }

  #keep(requests) {
    this.#requests = requests;
    this.#button.ariaDisabled = !requests.length;
    try {
      sessionStorage.setItem(this.key, JSON.stringify(requests));
    } catch {
      // There is no room, and an older list would take back the wrong change.
      sessionStorage.removeItem(this.key);
    }
  }

  // Through the queue, because the change to take back may still be waiting there.
  #undo() {
    this.queue.flushText();
    this.queue.add({
      run: async () => {
        const last = this.#requests.at(-1);
        if (!last) return this.#keep([]);
        const { warning, part = last.address.split("/")[1] } = await this.send(last.address, last.data, last.language);
        this.queue.withdrawSuccess();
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
    this.#keep(this.#requests.slice(0, -1));
    this.finish(part);
  }
}

const isShortcut = (event) =>
  (event.ctrlKey || event.metaKey) && !event.shiftKey && !event.altKey && event.key.toLowerCase() === "z";

// An empty search box has nothing of its own to undo, and holds the focus after a step is added.
const isTyping = (element) => element.matches("textarea, input:not([type=checkbox], [role=combobox]:placeholder-shown)");
