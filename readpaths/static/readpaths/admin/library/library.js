// <article-library> searches and suggests articles, and hands those that are ticked or dragged to
// the outline, whose queue saves them.

import { all, fill, nameOf, setText } from "../arrange/dom.js";
import { dragToSteps } from "../arrange/drag.js";
import { pastedLinks } from "../arrange/picker.js";
import { get, Refusal } from "../arrange/request.js";
import { Results } from "./results.js";

const PAUSE_MS = 150;

class ArticleLibrary extends HTMLElement {
  #timer;
  #latest = null;
  #isStale = true;
  // The last answer, with the question that it answers.
  #shown = {};
  // The stage that the editor is at, if any. Suggestions are for it, and additions go to it.
  #stageId = "";
  #suggestsForPath = false;
  // Articles that were handed to the outline, and are not saved yet.
  #onTheirWay = new Set();

  connectedCallback() {
    this.outline = document.querySelector("path-outline");
    this.form = this.querySelector("form");
    this.input = this.form.elements.q;
    this.target = this.querySelector("footer select");
    this.status = this.querySelector("[role=status]");
    this.results = new Results(this.querySelector("ul"), this.querySelector("[data-all]"), () => this.#showTicks());
    this.#listenToSearch();
    this.#listenToAdding();
    this.outline.addEventListener("stage-chosen", ({ detail }) => this.#choose(detail.id));
    this.outline.addEventListener("outline-changed", () => this.#followOutline());
    this.#followOutline();
  }

  /** Nothing is fetched while the library is out of sight. */
  wake() {
    if (this.#isStale) this.#search();
  }

  #button(name) {
    return this.querySelector(`button[data-${name}]`);
  }

  #listenToSearch() {
    this.form.addEventListener("input", () => this.#searchSoon());
    this.form.addEventListener("submit", async (event) => {
      event.preventDefault();
      await this.#search();
      if (this.#shown.has_links && this.#shown.asked.q === this.input.value) this.#useTypedLink();
    });
    this.input.addEventListener("keydown", async (event) => {
      if (event.key !== "ArrowDown" || event.isComposing) return;
      event.preventDefault();
      if (this.#isStale) await this.#search();
      this.results.focus();
    });
    this.#button("again").addEventListener("click", () => {
      this.input.focus();
      this.#search();
    });
    this.#button("more").addEventListener("click", () => this.#search(this.#shown.next));
    this.#button("whole-path").addEventListener("click", () => {
      this.#suggestsForPath = true;
      this.querySelector("[data-all]").focus();
      this.#search();
    });
    addEventListener("online", () => this.checkVisibility() && this.wake());
  }

  #listenToAdding() {
    const { list } = this.results;
    this.target.addEventListener("change", () => this.#choose(this.target.value));
    this.#button("add-ticked").addEventListener("click", () => this.#add(this.results.ticked));
    this.#button("use-link").addEventListener("click", () => this.#useTypedLink());
    this.input.addEventListener("paste", (event) => {
      const text = pastedLinks(event);
      if (text) this.#addLinks(text);
    });
    list.addEventListener("keydown", ({ key, target }) => {
      if (key !== "Enter" || !target.matches("input")) return;
      const { ticked } = this.results;
      this.#add(ticked.length ? ticked : [target.closest("li:not(.is-present)")].filter(Boolean));
    });
    list.addEventListener("pointerdown", (event) => {
      const row = event.target.closest("li");
      // A finger on the text scrolls the list.
      if (!event.target.closest(event.pointerType === "touch" ? ".handle" : ".handle, label > span")) return;
      const { ticked } = this.results;
      const rows = ticked.includes(row) ? ticked : [row];
      const label = row.querySelector("bdi").textContent + (rows.length > 1 ? ` +${rows.length - 1}` : "");
      dragToSteps(this.outline, event, label, (stageId, after) => this.#add(rows, stageId, after));
    });
  }

  #searchSoon() {
    clearTimeout(this.#timer);
    this.#latest = null;
    this.#isStale = true;
    this.#timer = setTimeout(() => this.checkVisibility() && this.#search(), PAUSE_MS);
  }

  async #search(offset = 0) {
    if (offset && this.#isStale) return;
    clearTimeout(this.#timer);
    const stage = this.#suggestsForPath ? "" : this.#stageId;
    const asked = { ...Object.fromEntries(new FormData(this.form)), stage, offset };
    const search = (this.#latest = get(this.outline.url("library/", asked)).catch((error) => ({ error })));
    this.results.list.ariaBusy = true;
    const { error, ...reply } = await search;
    if (search !== this.#latest) return;
    this.results.list.ariaBusy = false;
    this.#button("again").hidden = !error;
    this.#isStale = Boolean(error);
    if (error) return setText(this.status, error instanceof Refusal ? error.message : this.dataset.failed);
    this.#shown = { ...reply, asked };
    const [first] = offset ? this.results.append(reply.html) : this.results.replace(reply.html);
    if (offset && first) this.results.focus(first);
    this.#showCaption();
    this.#showTicks();
  }

  #showCaption() {
    const { kind, html, next, asked, has_links: hasLinks } = this.#shown;
    if (!kind || this.#isStale) return;
    const number = kind === "suggested" && this.#stages.findIndex((stage) => stage.dataset.id === asked.stage) + 1;
    const caption = number ? fill(this.dataset.suggestedFor, { number }) : this.dataset[kind];
    setText(this.status, html.trim() || asked.offset ? caption : hasLinks ? "" : this.dataset.none);
    this.#button("whole-path").hidden = !number;
    this.#button("use-link").hidden = !hasLinks;
    this.#button("more").hidden = !next;
  }

  #showTicks() {
    const present = all(this.outline, "[data-step]").map((step) => step.dataset.article);
    this.results.mark(new Set([...present, ...this.#onTheirWay]));
    const count = this.results.ticked.length;
    setText(this.#button("add-ticked"), count ? fill(this.dataset.add, { count }) : this.target.ariaLabel);
    this.#button("add-ticked").ariaDisabled = !count;
  }

  get #stages() {
    return all(this.outline, "[data-stage]");
  }

  #followOutline() {
    const options = this.#stages.map((stage, index) => {
      const number = fill(this.outline.dataset.stageNumber, { number: index + 1 });
      return new Option(`${number}: ${nameOf(stage)}`, stage.dataset.id);
    });
    this.target.replaceChildren(...options, new Option(this.dataset.newStage, ""));
    const chosen = options.find((option) => option.value === this.#stageId) ?? options.at(-1);
    this.target.value = chosen?.value ?? "";
    this.#showCaption();
    this.#showTicks();
  }

  #choose(stageId) {
    this.target.value = this.#stageId = stageId;
    this.#suggestsForPath = false;
    const isSearching = [...new FormData(this.form).values()].some(Boolean);
    // Whoever has ticked some is choosing where they go.
    if (!isSearching && !this.results.ticked.length) this.#searchSoon();
  }

  /** Calls `use` with a stage's id, once the outline has made the stage if it is to be a new one. */
  #atStage(stageId, use) {
    if (stageId) return use(stageId);
    const known = new Set(this.#stages.map((stage) => stage.dataset.id));
    this.outline.querySelector("[data-add-stage]").click();
    this.outline.queue.add({
      run: () => {
        const made = this.#stages.findLast((stage) => !known.has(stage.dataset.id));
        if (made) return use(made.dataset.id);
        this.#onTheirWay.clear();
      },
    });
  }

  #add(rows, stageId = this.target.value, after = undefined) {
    if (!rows.length) return;
    const ids = rows.map((row) => row.dataset.result);
    for (const id of ids) this.#onTheirWay.add(id);
    // At once, so that a second click finds nothing to add.
    this.results.tick(rows, false);
    this.#atStage(stageId, (stage) => {
      this.outline.addArticles(ids, stage, after);
      this.outline.queue.add({ run: () => this.#arrived(ids), onlyReads: true });
    });
  }

  #arrived(ids) {
    for (const id of ids) this.#onTheirWay.delete(id);
    this.#showTicks();
  }

  #useTypedLink() {
    const text = this.input.value;
    if (!text) return;
    this.input.value = "";
    this.input.focus();
    this.#searchSoon();
    this.#addLinks(text);
  }

  /** As if they were pasted into the stage's own picker. */
  #addLinks(text) {
    this.#atStage(this.target.value, (stageId) => {
      const picker = this.outline.querySelector(`[data-stage="${stageId}"] article-picker`);
      picker.dispatchEvent(new CustomEvent("pick", { bubbles: true, detail: { text } }));
      setText(this.status, this.dataset.busy);
      this.outline.queue.settle().then(() => this.#showCaption());
    });
  }
}

customElements.define("article-library", ArticleLibrary);
