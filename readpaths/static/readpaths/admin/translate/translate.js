// <translation-list> saves translations as they are typed, and keeps count of what is left.

import { all, fragment, setText } from "../arrange/dom.js";
import { Fields, fitHeights, isUnsaved } from "../arrange/fields.js";
import "../arrange/leaving.js";
import { post } from "../arrange/request.js";
import { keep, restore } from "./held.js";

const LEFT = '.entry:not([data-state="current"])';

const fieldOf = (entry) => entry.querySelector("[data-field]");
const sourceOf = (entry) => entry.querySelector("[data-source]").textContent;

class TranslationList extends HTMLElement {
  // By entry: the source as it was when its field was entered. One that arrives later is unread.
  #read = new WeakMap();
  // By entry: its outdated text, and the source that this was right for.
  #outdated = new WeakMap();
  #lastVisited = null;

  connectedCallback() {
    this.queue = document.querySelector("save-queue");
    this.filter = this.querySelector("[data-filter]");
    this.fields = new Fields(this, this.queue, { send: (field, text) => this.#write(field, text), behind: () => {} });
    this.filter.addEventListener("change", () => this.#applyFilter());
    this.addEventListener("focusin", ({ target }) => this.#entered(target.closest(".entry")));
    this.addEventListener("click", ({ target }) => this.#clicked(target));
    for (const type of ["input", "keyup", "focusin"]) this.addEventListener(type, ({ target }) => this.#keep(target));
    document.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.isComposing) return;
      event.preventDefault();
      if (event.target.matches("[data-held]")) this.fields.save(event.target);
      this.#moveOn();
    });
    for (const entry of all(this, '[data-state="outdated"]')) this.#noteOutdated(entry, fieldOf(entry).value);
    restore(this, (field, { seen, source }) => {
      if (isUnsaved(field)) field.defaultValue = seen;
      this.#read.set(field.closest(".entry"), source);
      this.#keep(field);
    });
    this.queue.showState();
    fitHeights(this);
  }

  #keep(field) {
    if (field.matches("[data-held]")) keep(field, { seen: field.defaultValue, source: this.#read.get(field.closest(".entry")) });
  }

  #entered(entry) {
    if (!entry) return;
    this.#lastVisited = entry;
    if (!this.#read.has(entry) || !isUnsaved(fieldOf(entry))) this.#read.set(entry, sourceOf(entry));
  }

  #clicked(target) {
    const entry = target.closest(".entry");
    if (target.closest("[data-next]")) this.#moveOn();
    else if (target.closest("[data-confirm]")) this.#confirm(entry);
    else if (target.closest("[data-save]")) this.fields.save(fieldOf(entry));
    else if (target.closest("[data-copy]")) this.#copySource(entry);
  }

  #moveOn() {
    const entries = all(this, ".entry");
    const after = entries.indexOf(this.#lastVisited) + 1;
    const next = [...entries.slice(after), ...entries.slice(0, after)].find((entry) => entry.matches(LEFT));
    this.queue.flushText();
    if (!next) return;
    fieldOf(next).focus({ preventScroll: true });
    next.scrollIntoView({ block: next.offsetHeight > innerHeight / 2 ? "start" : "center" });
  }

  #copySource(entry) {
    const field = fieldOf(entry);
    field.focus();
    // The button is still there while the first words are being saved.
    if (field.value) return;
    field.value = sourceOf(entry);
    field.dispatchEvent(new Event("input", { bubbles: true }));
  }

  #confirm(entry) {
    const [field, source] = [fieldOf(entry), sourceOf(entry)];
    this.#outdated.delete(entry);
    this.#read.set(entry, source);
    // The button is about to go, and must not take the focus with it.
    field.focus({ preventScroll: true });
    this.queue.add({ run: () => this.#send(entry, field.defaultValue, source) });
  }

  /** Typing and then taking it back confirms nothing. */
  #write(field, text) {
    const entry = field.closest(".entry");
    const was = this.#outdated.get(entry);
    return this.#send(entry, text, was?.text === text.trim() ? was.source : (this.#read.get(entry) ?? sourceOf(entry)));
  }

  async #send(entry, text, source) {
    const { kind, item, part } = entry.dataset;
    const { dataset, defaultValue: seen } = fieldOf(entry);
    const { url, language, subject, path } = this.dataset;
    const reply = await post(url, { kind, item, part, path, field: dataset.field, language, text, source, seen });
    if (kind === subject || path) document.querySelector(".page-heading [data-status]").replaceWith(fragment(reply.status));
    fieldOf(entry).defaultValue = text;
    this.#keep(fieldOf(entry));
    this.#show(entry, reply);
    if (reply.state === "outdated") this.#noteOutdated(entry, text);
  }

  #show(entry, { state, source }) {
    entry.dataset.state = state;
    setText(entry.querySelector("[data-badge]"), this.dataset[state]);
    // Otherwise what changed stays in view: the first keystroke is seldom the whole correction.
    if (state === "outdated") entry.querySelector(".source").replaceWith(fragment(source));
    const left = all(this, LEFT).length;
    setText(this.querySelector("[data-left]"), left);
    this.querySelector("[data-done]").hidden = left > 0;
  }

  #noteOutdated(entry, text) {
    this.#outdated.set(entry, { text: text.trim(), source: entry.querySelector(".source").dataset.former ?? "" });
  }

  /** Only when asked: an entry that has just been finished stays, so that nothing jumps. */
  #applyFilter() {
    const { checked } = this.filter;
    for (const entry of all(this, ".entry")) entry.hidden = checked && !entry.matches(LEFT) && !isUnsaved(fieldOf(entry));
    const filtered = (address) => {
      const url = new URL(address);
      checked ? url.searchParams.set("left", "1") : url.searchParams.delete("left");
      return url;
    };
    history.replaceState(null, "", filtered(location));
    for (const link of all(document, ".language-switch a")) link.href = filtered(link.href);
    fitHeights(this);
  }
}

customElements.define("translation-list", TranslationList);
