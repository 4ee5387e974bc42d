// <translation-list> saves translations as they are typed, and keeps count of what is left.

import { all, ask, fragment, setText } from "../arrange/dom.js";
import { Fields, fitHeights, isUnsaved, showHint } from "../arrange/fields.js";
import "../arrange/leaving.js";
import { get, Interruption, post, query, Refusal } from "../arrange/request.js";
import { addressOf, entryWith, fieldOf, LEFT, markHeading, redraw, seenIn, sourceOf, type } from "./entries.js";
import { keep, restore } from "./held.js";

const UNCHECKED = '.entry[data-state="machine"]';

class TranslationList extends HTMLElement {
  // By entry: the source as it was when its field was entered. One that arrives later is unread.
  #read = new WeakMap();
  // By entry: its outdated text, and the source that this was right for.
  #outdated = new WeakMap();
  // By entry: what the machine gave when it was asked. Saved unchanged, it is marked.
  #drafted = new WeakMap();
  #lastVisited = "";

  connectedCallback() {
    this.queue = document.querySelector("save-queue");
    this.filter = this.querySelector("[data-filter]");
    this.fields = new Fields(this, this.queue, { send: (field, text) => this.#write(field, text), behind: () => this.#refresh() });
    this.filter.addEventListener("change", () => this.#applyFilter());
    this.addEventListener("focusin", ({ target }) => this.#entered(target.closest(".entry")));
    // The first click may have put another button under the second.
    this.addEventListener("click", ({ target, detail }) => detail < 2 && this.#clicked(target));
    for (const name of ["input", "keyup", "focusin"]) this.addEventListener(name, ({ target }) => this.#keep(target));
    for (const name of ["input", "compositionend"]) this.addEventListener(name, markHeading);
    document.addEventListener("keydown", (event) => this.#pressed(event));
    document.addEventListener("drafts-arrived", () => this.#refresh());
    restore(this, (field, { seen, source }) => {
      if (seen !== seenIn(field)) field.dataset.seen = seen;
      this.#read.set(field.closest(".entry"), source);
      this.#keep(field);
    });
    this.#drawn();
  }

  #drawn() {
    for (const entry of all(this, '[data-state="outdated"]')) this.#noteOutdated(entry, fieldOf(entry).defaultValue);
    this.#count();
    this.queue.showState();
    fitHeights(this);
  }

  #keep(field) {
    if (field.matches("[data-held]")) keep(field, { seen: seenIn(field), source: this.#read.get(field.closest(".entry")) });
  }

  #entered(entry) {
    if (!entry) return;
    // Not :focus-within, which Safari drops as a button is pressed.
    entryWith(this.#lastVisited)?.classList.remove("is-active");
    entry.classList.add("is-active");
    this.#lastVisited = entry.dataset.id;
    if (!this.#read.has(entry) || !isUnsaved(fieldOf(entry))) this.#read.set(entry, sourceOf(entry));
  }

  #pressed(event) {
    if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey) || event.isComposing) return;
    if (document.querySelector("dialog[open]")) return;
    event.preventDefault();
    // A key that is held down would accept what nobody has read.
    if (event.repeat) return;
    if (event.shiftKey) return this.#acceptAll();
    const entry = event.target.closest(".entry");
    if (entry && isUnsaved(fieldOf(entry))) this.fields.save(fieldOf(entry));
    else if (entry?.matches(UNCHECKED)) this.#confirm(entry);
    this.#moveOn();
  }

  #clicked(target) {
    const entry = target.closest(".entry");
    if (target.closest("[data-next]")) this.#moveOn();
    else if (target.closest("[data-accept-all]")) this.#acceptAll();
    else if (target.closest("[data-confirm], [data-accept], [data-save]")) this.#confirm(entry);
    else if (target.closest("[data-follow]")) this.#follow(target.closest("[data-follow]").dataset);
    else if (target.closest("[data-discard]")) this.#discard(entry);
    else if (target.closest("[data-copy]")) this.#copySource(entry);
    else if (target.closest("[data-use]")) this.#use(entry, target.closest(".offer"));
    else if (target.closest("[data-ask]")) this.#askMachine(entry, target.closest("[data-ask]"));
  }

  #moveOn() {
    const entries = all(this, ".entry");
    const after = entries.indexOf(entryWith(this.#lastVisited)) + 1;
    const next = [...entries.slice(after), ...entries.slice(0, after)].find((entry) => entry.matches(LEFT));
    this.queue.flushText();
    if (!next) return this.querySelector("[data-follow]")?.focus();
    fieldOf(next).focus({ preventScroll: true });
    next.scrollIntoView({ block: next.offsetHeight > innerHeight / 2 ? "start" : "center" });
  }

  #follow({ follow, item }) {
    this.queue.add({ run: () => post(follow, { item, language: this.dataset.language }) });
    this.#refresh();
  }

  #copySource(entry) {
    // The button is still there while the first words are being saved.
    if (fieldOf(entry).value) fieldOf(entry).focus();
    else type(entry, sourceOf(entry));
  }

  #discard(entry) {
    type(entry, fieldOf(entry).defaultValue);
    this.#refresh();
  }

  #use(entry, offer) {
    offer.hidden = true;
    type(entry, offer.querySelector("[data-text]").textContent);
    this.queue.flushText();
  }

  async #askMachine(entry, button) {
    if (button.ariaDisabled) return;
    const { suggestUrl, language, asking, unreachable } = this.dataset;
    const field = fieldOf(entry);
    button.ariaDisabled = "true";
    showHint(field, asking);
    // Outside the queue, so that a slow machine holds up no save.
    const { text, reason } = await query(suggestUrl, { ...addressOf(entry), language }).catch((error) => {
      if (!(error instanceof Refusal || error instanceof Interruption)) throw error;
      return { reason: error instanceof Refusal ? error.message : unreachable };
    });
    button.ariaDisabled = null;
    if (!entry.isConnected) return;
    showHint(field, text ? null : reason);
    if (!text) return;
    this.#drafted.set(entry, text);
    const offer = this.querySelector("[data-machine-offer]").content.firstElementChild.cloneNode(true);
    offer.querySelector("[data-text]").textContent = text;
    entry.querySelector("[data-drafted]")?.remove();
    // What is in the field stays until the translator chooses, and so does the focus if it has moved on.
    if (field.value || !entry.matches(".is-active")) entry.querySelector(".row-text").after(offer);
    else this.#use(entry, offer);
  }

  /** Says that the field's text is right as it stands. */
  #confirm(entry) {
    const [field, source] = [fieldOf(entry), sourceOf(entry)];
    this.#outdated.delete(entry);
    this.#drafted.delete(entry);
    this.#read.set(entry, source);
    // The button is about to go, and must not take the focus with it.
    field.focus({ preventScroll: true });
    if (field.dataset.held && isUnsaved(field)) return this.fields.save(field);
    const refused = ({ message }) => {
      this.queue.tell(message);
      this.#refresh();
    };
    this.queue.add({ run: () => this.#send(entry, field.defaultValue, source), refused });
  }

  async #acceptAll() {
    await this.queue.settle();
    const dialog = this.querySelector("[data-accept-dialog]");
    const entries = all(this, UNCHECKED).filter((entry) => !isUnsaved(fieldOf(entry)) && !fieldOf(entry).readOnly);
    if (!entries.length || dialog.open) return;
    const shown = entries.map((entry) => ({ ...addressOf(entry), text: fieldOf(entry).value, source: sourceOf(entry) }));
    setText(dialog.querySelector("[data-count]"), shown.length);
    if (!(await ask(dialog))) return;
    const { acceptUrl, language } = this.dataset;
    this.queue.add({
      run: async () => {
        const { message } = await post(acceptUrl, { language, shown: JSON.stringify(shown) });
        if (message) this.queue.tell(message);
      },
    });
    this.#refresh();
  }

  /** Typing and then taking it back confirms nothing. */
  #write(field, text) {
    const entry = field.closest(".entry");
    const was = this.#outdated.get(entry);
    const source = was?.text === text.trim() ? was.source : (this.#read.get(entry) ?? sourceOf(entry));
    return this.#send(entry, text, source, this.#drafted.get(entry) === text && !fieldOf(entry).dataset.held);
  }

  async #send(entry, text, source, machine = false) {
    const field = fieldOf(entry);
    const { url, language, subject, path } = this.dataset;
    const data = { ...addressOf(entry), path, language, text, source, seen: seenIn(field), machine };
    const reply = await post(url, data).catch((error) => {
      // The conflict's box now shows what is stored.
      if (error.status === 409) delete field.dataset.seen;
      throw error;
    });
    // What is stored may differ from what was typed, as by the marks of a callout.
    field.dataset.seen = reply.stored ?? text;
    field.defaultValue = text;
    this.#keep(field);
    if (data.kind === subject || path) showStatus(reply.status);
    // The list may have been drawn anew since this was asked for. Emptied code gets its source back.
    if (!entry.isConnected || reply.is_regrouped || (reply.stored && !text.trim())) return this.#refresh();
    this.#show(entry, reply);
    if (reply.state === "outdated") this.#noteOutdated(entry, text);
  }

  #show(entry, { state, label, source, id, paragraph }) {
    // A paragraph is named after its source, which a colleague may have edited.
    if (paragraph && paragraph !== entry.dataset.paragraph) {
      if (this.#lastVisited === entry.dataset.id) this.#lastVisited = id;
      Object.assign(entry.dataset, { id, paragraph });
      fieldOf(entry).id = entry.querySelector("label").htmlFor = id;
    }
    // To save any paragraph is to store the body in its source's order.
    if (paragraph) this.querySelector("[data-lagging]")?.remove();
    entry.dataset.state = state;
    setText(entry.querySelector("[data-badge]"), label);
    entry.querySelector("[data-replaces]")?.remove();
    // Otherwise what changed stays in view: the first keystroke is seldom the whole correction.
    if (state === "outdated") entry.querySelector(".source").replaceWith(fragment(source));
    this.#count();
  }

  #count() {
    const [left, unchecked] = [`${LEFT}, [data-lagging]`, UNCHECKED].map((selector) => all(this, selector).length);
    setText(this.querySelector("[data-left]"), left);
    setText(this.querySelector("[data-unchecked]"), unchecked);
    this.querySelector("[data-accept-all]").hidden = !unchecked;
    this.querySelector("[data-done]").hidden = left > 0;
  }

  #refresh() {
    const run = async () => {
      const url = new URL(location);
      url.searchParams.set("language", this.dataset.language);
      url.searchParams.set("entries", "1");
      const { entries, status } = await get(url);
      for (const field of redraw(this.querySelector("[data-entries]"), fragment(entries))) this.queue.tell(this.dataset.displaced, field.value);
      showStatus(status);
      this.#drawn();
    };
    this.queue.add({ run, onlyReads: true });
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

function showStatus(html) {
  if (html) document.querySelector(".page-heading [data-status]").replaceWith(fragment(html));
}

customElements.define("translation-list", TranslationList);
