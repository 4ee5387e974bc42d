// Text that is edited in place. A field's `defaultValue` is what the server last accepted.
// One with `data-held` is saved only by Enter or `save()`, not as it is typed or left.

import { isInConflict, showConflict } from "./conflict.js";
import { all } from "./dom.js";

const PAUSE_MS = 700;

export const isUnsaved = (field) => field.value !== field.defaultValue || isInConflict(field);

export class Fields {
  #timer;
  #typing = null;
  #textAtFocus = "";
  #waiting = new Set();

  /** `send(field, text)` resolves once the server has the text. */
  constructor(root, queue, { send, behind }) {
    Object.assign(this, { root, queue, send, behind });
    queue.flushText = () => this.#flush();
    queue.hasUnsavedText = () => this.unsaved.length > 0;
    this.#on("focusin", (field) => (this.#textAtFocus = field.value));
    this.#on("input", (field) => this.#typed(field));
    this.#on("focusout", (field) => this.#autosave(field));
    this.#on("keydown", (field, event) => this.#pressed(field, event));
    addEventListener("resize", () => fitHeights(root));
    document.addEventListener("visibilitychange", () => this.#flush());
  }

  get unsaved() {
    return all(this.root, "[data-field]").filter(isUnsaved);
  }

  #on(type, handle) {
    this.root.addEventListener(type, (event) => {
      if (event.target.matches("[data-field]:not([readonly])")) handle(event.target, event);
    });
  }

  #typed(field) {
    clearTimeout(this.#timer);
    this.#typing = field;
    // An emptied field is usually about to be retyped, so it waits until it is left.
    if (field.value) this.#timer = setTimeout(() => this.#flush(), PAUSE_MS);
    if (!isInConflict(field)) showError(field, null);
    fitHeights(field.parentElement);
    this.queue.showState();
  }

  #pressed(field, event) {
    // In prose, Enter starts a line, and a stray Escape would discard too much.
    if (event.isComposing || "prose" in field.dataset) return;
    const isNewLine = event.shiftKey && field.dataset.field !== "title";
    if (event.key === "Enter" && !isNewLine) {
      event.preventDefault();
      this.#textAtFocus = field.value;
      this.save(field);
    } else if (event.key === "Escape" && !isInConflict(field)) {
      field.value = field.ariaInvalid ? field.defaultValue : this.#textAtFocus;
      this.#typed(field);
      this.#autosave(field);
    }
  }

  #flush() {
    if (this.#typing) this.#autosave(this.#typing);
  }

  #autosave(field) {
    if (!("held" in field.dataset)) this.save(field);
  }

  save(field) {
    const wasTyped = this.#typing === field;
    if (wasTyped) this.#typing = null;
    if (!(wasTyped || isUnsaved(field)) || this.#waiting.has(field)) return;
    // What is typed in a held field while this waits its turn was not asked to be saved.
    let text = "held" in field.dataset ? field.value : undefined;
    if (text === undefined) this.#waiting.add(field);
    this.queue.add({
      run: () => this.#write(field, (text ??= this.#take(field))),
      refused: (refusal) => {
        if (!field.isConnected) return this.queue.tell(refusal.message, field.value);
        if (refusal.status === 409) return showConflict(field, refusal, () => this.#settled(field));
        showError(field, refusal.message);
        if (refusal.status === 404) this.behind();
      },
    });
  }

  #settled(field) {
    this.#typed(field);
    this.save(field);
    this.behind();
  }

  /** What is typed from here on needs a save of its own. */
  #take(field) {
    this.#waiting.delete(field);
    return field.value;
  }

  // Also if its row has been removed meanwhile, since Undo brings back what the server had.
  async #write(field, text) {
    if (text === field.defaultValue || isInConflict(field)) return;
    await this.send(field, text);
    field.defaultValue = text;
    showError(field, null);
  }
}

function showError(field, message) {
  field.ariaInvalid = message ? "true" : null;
  describe(field, message, { className: "row-error", role: "alert" });
}

export function showHint(field, message) {
  if (!field.ariaInvalid) describe(field, message, { className: "row-hint", role: "status" });
}

function describe(field, message, look) {
  document.getElementById(field.getAttribute("aria-describedby"))?.remove();
  if (!message) return field.removeAttribute("aria-describedby");
  const id = `${field.closest("[data-id]").dataset.id}-${field.dataset.field}-error`;
  const note = { id, ...look, textContent: message };
  field.closest(".row-text").append(Object.assign(document.createElement("p"), note));
  field.setAttribute("aria-describedby", id);
}

/** For browsers whose text areas cannot grow by themselves. Reads, then writes: one layout. */
export function fitHeights(root) {
  if (CSS.supports("field-sizing", "content")) return;
  const fields = all(root, "[data-field]");
  for (const field of fields) field.style.height = "";
  const heights = fields.map((field) => field.scrollHeight + field.offsetHeight - field.clientHeight);
  fields.forEach((field, index) => (field.style.height = `${heights[index]}px`));
}
