// <comment-threads> is the panel of comments beside an outline or an article. It sends its own
// requests, so a comment that fails holds up no save, and it keeps what is typed until it is sent.

import { all, ask, fragment, setText } from "../arrange/dom.js";
import { get, Interruption, post, Refusal } from "../arrange/request.js";
import { inEditor, inOutline, inTranslation } from "./places.js";

class CommentThreads extends HTMLElement {
  // By id: a thread as the server last gave it, with its `card`.
  #threads = new Map();
  // What a new comment is on: `{ place, subject?, rows? }`, or null for the whole item.
  #target = null;
  // Unsent texts, by the id of their thread or under "new". They outlast a reload.
  #typed = {};
  #opener = null;
  #asked = 0;

  connectedCallback() {
    this.panel = this.querySelector("aside");
    this.toggle = document.querySelector("[data-comments]");
    this.composer = this.querySelector("[data-start]").elements.text;
    this.fold = this.querySelector("details");
    this.key = `comments ${this.dataset.editor} ${this.dataset.url}`;
    const outline = document.querySelector("path-outline");
    const host = {
      open: (target, isWriting) => this.#open(target, isWriting),
      changed: () => this.panel.hidden || this.#refresh(),
      words: this.dataset,
      template: this.querySelector("template"),
    };
    if (this.dataset.into) this.screen = inTranslation(this.dataset.into);
    else this.screen = outline ? inOutline(outline, host) : inEditor(document.getElementById("item-form"), host);
    this.#count(JSON.parse(this.querySelector("#comment-counts").textContent));

    this.toggle.addEventListener("click", () => (this.panel.hidden ? this.#open(this.#typed.new ? this.#target : null) : this.#close()));
    this.addEventListener("click", ({ target }) => this.#click(target));
    this.panel.addEventListener("submit", (event) => this.#submit(event));
    this.panel.addEventListener("keydown", (event) => this.#press(event));
    this.panel.addEventListener("input", ({ target }) => this.#keep(idOf(target), target.value));
    addEventListener("focus", () => this.#refresh());
    addEventListener("hashchange", () => this.#followLink());
    this.#resume();
    this.#followLink();
  }

  #resume() {
    const { typed = {}, target = null } = JSON.parse(sessionStorage.getItem(this.key)) ?? {};
    if (!Object.keys(typed).length || !this.composer) return;
    this.#typed = typed;
    this.composer.value = typed.new ?? "";
    this.#open(target);
  }

  #keep(id, text) {
    if (text) this.#typed[id] = text;
    else delete this.#typed[id];
    try {
      sessionStorage.setItem(this.key, JSON.stringify({ typed: this.#typed, target: this.#target }));
    } catch {
      // There is no room. The text is still on the page.
    }
  }

  async #followLink() {
    const id = location.hash.match(/^#comment-(\d+)$/)?.[1];
    if (!id) return;
    // Or every reload would lead there again.
    history.replaceState(null, "", location.pathname + location.search);
    await this.#open(this.#typed.new && !this.#target?.rows ? this.#target : null);
    const card = document.activeElement === this.panel && this.#show(id);
    if (card && card.querySelector("[data-go]")) this.#go(card);
  }

  #open(target, isWriting = false) {
    if (!this.contains(document.activeElement) || this.panel.hidden) this.#opener = document.activeElement;
    this.#setOpen(true);
    this.#aimAt(target);
    this.#tell("");
    this.querySelector(".threads").scrollTop = 0;
    ((isWriting && this.composer) || this.panel).focus({ preventScroll: true });
    return this.#refresh();
  }

  #close() {
    this.#setOpen(false);
    const isUsable = this.#opener?.isConnected && this.#opener !== document.body;
    (isUsable ? this.#opener : this.toggle).focus({ preventScroll: true });
  }

  #setOpen(isOpen) {
    this.panel.hidden = !isOpen;
    this.toggle.ariaExpanded = document.body.classList.toggle("commenting", isOpen);
    // Texts that size themselves by script now have another width.
    dispatchEvent(new Event("resize"));
  }

  #aimAt(target) {
    this.#target = target;
    setText(this.querySelector("[data-subject]"), target?.subject ?? "");
    setText(this.querySelector("[data-passage]"), target?.place.quote ?? "");
    this.querySelector("[data-all]").hidden = !target;
    if (this.composer) {
      const { dataset } = this.composer;
      dataset.whole ??= this.composer.placeholder;
      this.composer.placeholder = target ? dataset.placed : dataset.whole;
      this.#keep("new", this.composer.value);
    }
    this.#filter();
  }

  #click(target) {
    const card = target.closest(".thread");
    if (target.matches("[data-close]")) this.#close();
    else if (target.matches("[data-all]")) this.#open(null);
    else if (target.closest("[data-go]")) this.#go(card);
    else if (target.matches("[data-delete]")) this.#delete(card, target.dataset.delete);
  }

  #press(event) {
    // Or Ctrl+Enter would also lead to the next text to translate.
    if (event.key === "Enter") event.stopPropagation();
    if (event.isComposing) return;
    if (event.key === "Escape") this.#close();
    else if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.target.form?.requestSubmit();
  }

  #go(card) {
    this.#attempt(async () => {
      this.#highlight(card);
      if (await this.screen.reveal(card)) return;
      this.#tell(this.dataset.gone);
      this.#refresh();
    });
  }

  async #delete(card, id) {
    if (!(await ask(this.querySelector("dialog")))) return;
    await this.#attempt(() => post(`${card.dataset.url}delete/`, { id }));
    await this.#refresh();
  }

  async #submit(event) {
    event.preventDefault();
    const [id, verb, target] = [idOf(event.target), event.submitter?.value, this.#target];
    if (this.#areaOf(id).readOnly) return;
    // So that what is cleared afterwards is what was sent.
    this.#areaOf(id).readOnly = true;
    const reply = await this.#attempt(() => this.#send(event.target, verb));
    const area = this.#areaOf(id) ?? {};
    area.readOnly = false;
    // Its button goes with the text, and would take the focus along.
    if (reply && event.submitter === document.activeElement) (event.target.closest(".thread") ?? this.panel).focus({ preventScroll: true });
    if (reply) this.#keep(id, (area.value = ""));
    if (reply?.id && this.#target === target && !target?.rows) this.#aimAt(null);
    await this.#refresh();
    if (reply?.id && !area.value && [area, this.panel].includes(document.activeElement)) this.#show(reply.id);
  }

  #send(form, verb) {
    const [card, text] = [form.closest(".thread"), form.elements.text.value];
    if (!card) return post(`${this.dataset.url}start/`, { text, ...(this.#target?.place ?? this.screen.whole()) });
    if (verb === "reopen") return post(`${card.dataset.url}reopen/`);
    return post(card.dataset.url, { text, seen: form.dataset.seen, resolve: verb === "resolve" });
  }

  #areaOf(id) {
    return id === "new" ? this.composer : this.#threads.get(id)?.card.querySelector("textarea");
  }

  /** Gives what `work` gives, or says why it failed. */
  async #attempt(work) {
    this.#tell("");
    try {
      return await work();
    } catch (error) {
      this.#tell(this.#wordsFor(error));
    }
  }

  #wordsFor(error) {
    if (!(error instanceof Refusal || error instanceof Interruption)) throw error;
    return this.dataset[error.reason] ?? error.message;
  }

  #tell(message, isOfRefresh = false) {
    const line = this.querySelector("[data-problem]");
    // A refresh neither replaces nor clears the reason why a comment was not sent.
    if (isOfRefresh && !line.hidden && !line.hasAttribute("data-of-refresh")) return;
    line.toggleAttribute("data-of-refresh", isOfRefresh);
    line.hidden = !message;
    setText(line, message);
  }

  /** Ends when the latest refresh does, since only its answer is drawn. */
  async #refresh() {
    let awaited = (this.refreshing = this.#fetch(++this.#asked));
    await awaited;
    while (awaited !== this.refreshing) await (awaited = this.refreshing);
  }

  async #fetch(turn) {
    try {
      if (!this.panel.hidden) await this.screen.saved();
      const { counts, threads } = await get(this.dataset.url + (this.panel.hidden ? "?counts" : ""));
      if (turn !== this.#asked) return;
      this.#tell("", true);
      this.#count(counts);
      if (threads) this.#draw(threads);
    } catch (error) {
      if (turn === this.#asked) this.#tell(this.#wordsFor(error), true);
    }
  }

  #count(counts) {
    const count = Object.values(counts).reduce((sum, each) => sum + each, 0);
    setText(this.toggle, count || "");
    this.toggle.ariaLabel = this.toggle.title + (count ? ` (${count})` : "");
    this.screen.mark(counts);
  }

  /** A card that has not changed is left alone, with its focus and any click that has begun on it. */
  #draw(threads) {
    const [former, focused] = [this.#threads, document.activeElement];
    const focusedId = this.panel.contains(focused) && idOf(focused);
    this.#threads = new Map();
    for (const thread of threads) {
      const [id, old] = [String(thread.id), former.get(String(thread.id))];
      this.#threads.set(id, old?.html === thread.html ? old : { ...thread, card: this.#cardFor(thread, old?.card) });
    }
    const cards = (isOpen) => [...this.#threads.values()].filter((each) => each.isOpen === isOpen).map((each) => each.card);
    arrange(this.querySelector("[data-open-threads]"), cards(true));
    arrange(this.querySelector("[data-resolved-threads]"), cards(false));
    this.#rescueReplies();
    this.#filter();
    if (!focusedId || focused === document.activeElement) return;
    const heir = focused.isConnected ? focused : this.#threads.get(focusedId)?.card;
    (heir?.checkVisibility() ? heir : this.panel).focus({ preventScroll: true });
  }

  #cardFor({ id, html, isOpen }, old) {
    const card = fragment(html).firstElementChild;
    const [area, oldArea] = [card, old].map((each) => each?.querySelector("textarea"));
    card.dataset.thread = id;
    if (old?.matches(".is-current")) card.classList.add("is-current");
    // The same box, so that it keeps its text and its cursor.
    if (area && oldArea) area.replaceWith(oldArea);
    else if (area) area.value = this.#typed[id] ?? "";
    if (!isOpen && this.#typed[id]) this.fold.open = true;
    return card;
  }

  #rescueReplies() {
    for (const [id, text] of Object.entries(this.#typed)) {
      if (id === "new" || this.#threads.has(id)) continue;
      this.composer.value = [this.composer.value, text].filter(Boolean).join("\n\n");
      this.#keep(id, "");
      this.#keep("new", this.composer.value);
      this.#tell(this.dataset.homeless);
    }
  }

  #filter() {
    const rows = this.#target?.rows;
    for (const { card, row } of this.#threads.values()) card.hidden = Boolean(rows) && !rows.includes(row);
    const resolved = all(this.fold, ".thread:not([hidden])").length;
    this.fold.hidden = !resolved;
    setText(this.querySelector("[data-resolved-count]"), `(${resolved})`);
  }

  #show(id) {
    const { card, isOpen } = this.#threads.get(String(id)) ?? {};
    if (!card) return null;
    if (!isOpen) this.fold.open = true;
    this.#highlight(card);
    card.focus();
    return card;
  }

  #highlight(card) {
    for (const each of all(this, ".thread")) each.classList.toggle("is-current", each === card);
  }
}

const idOf = (element) => element.closest(".thread")?.dataset.thread ?? "new";

/** Moves no card that is in its place already. */
function arrange(list, cards) {
  for (const card of [...list.children]) if (!cards.includes(card)) card.remove();
  cards.forEach((card, index) => list.children[index] === card || list.insertBefore(card, list.children[index] ?? null));
}

customElements.define("comment-threads", CommentThreads);
