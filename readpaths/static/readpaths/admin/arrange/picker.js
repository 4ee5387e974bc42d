// <article-picker> is a combobox that searches articles and takes pasted links. It sends "pick" with
// an `article`'s id, a new article's `title`, or a `text` that holds links.

import { all, fragment } from "./dom.js";
import { get, Refusal } from "./request.js";

const PAUSE_MS = 150;

/** Takes the text of a "paste" event over, if it holds links. */
export function pastedLinks(event) {
  const text = event.clipboardData.getData("text/plain");
  if (!/https?:\/\/\S/i.test(text)) return "";
  event.preventDefault();
  return text;
}

class ArticlePicker extends HTMLElement {
  #timer;
  #latest = null;
  #work = null;

  connectedCallback() {
    if (this.input) return;
    this.input = this.querySelector("input");
    this.list = this.querySelector("[role=listbox]");
    this.hint = this.querySelector("[role=status]");
    this.input.addEventListener("input", () => this.#searchSoon());
    this.input.addEventListener("click", () => this.#search());
    this.input.addEventListener("blur", () => this.#close());
    this.input.addEventListener("keydown", (event) => this.#pressed(event));
    this.input.addEventListener("paste", (event) => this.#pasted(event));
    // Keeps the focus in the input.
    this.list.addEventListener("mousedown", (event) => event.preventDefault());
    this.list.addEventListener("click", (event) => this.#pick(event.target.closest("[role=option]")));
  }

  async showBusy(work) {
    const progress = this.querySelector("[data-progress]");
    progress.textContent = this.dataset.busy;
    await (this.#work = work);
    if (this.#work === work) progress.textContent = "";
  }

  #pasted(event) {
    const text = pastedLinks(event);
    if (text) this.#send({ text });
  }

  get #active() {
    return this.list.querySelector("[aria-selected=true]");
  }

  #searchSoon() {
    clearTimeout(this.#timer);
    this.#latest = null;
    this.#activate(null);
    this.#timer = setTimeout(() => this.#search(), PAUSE_MS);
  }

  async #search() {
    clearTimeout(this.#timer);
    const url = this.closest("path-outline").url("articles/", { q: this.input.value });
    const search = (this.#latest = get(url).catch((error) => ({ error })));
    const { html, error } = await search;
    if (search !== this.#latest) return;
    if (error) return this.#show([], error instanceof Refusal ? error.message : this.dataset.failed);
    const found = fragment(html);
    this.#show(all(found, "[role=option]"), found.querySelector("p")?.textContent);
    this.list.parentElement.scrollIntoView({ block: "nearest" });
  }

  #show(options, hint = "") {
    options.forEach((option, index) => (option.id = `${this.list.id}-${index}`));
    this.list.replaceChildren(...options);
    this.list.hidden = !options.length;
    this.input.ariaExpanded = options.length > 0;
    this.hint.textContent = hint;
    this.#activate(this.input.value ? options[0] : null);
  }

  #close() {
    clearTimeout(this.#timer);
    this.#latest = null;
    this.#show([]);
  }

  #activate(option) {
    for (const each of this.list.children) each.ariaSelected = each === option;
    if (!option) return this.input.removeAttribute("aria-activedescendant");
    this.input.setAttribute("aria-activedescendant", option.id);
    option.scrollIntoView({ block: "nearest" });
  }

  async #pressed(event) {
    if (event.isComposing || !["ArrowDown", "ArrowUp", "Enter", "Escape"].includes(event.key)) return;
    // With no list to close, Escape belongs to the dialog that the picker may stand in.
    if (event.key !== "Escape" || !this.list.hidden) event.preventDefault();
    if (event.key === "Escape") return this.#close();
    if (event.key !== "Enter") return this.list.hidden ? this.#search() : this.#step(event.key);
    // A quick typist's Enter means the first match of all that was typed.
    if (this.#active) return this.#pick(this.#active);
    await this.#search();
    // But a slip of the fingers should not make an article.
    if (!this.#active?.dataset.title) this.#pick(this.#active);
  }

  #step(key) {
    const { firstElementChild: first, lastElementChild: last } = this.list;
    if (key === "ArrowDown") this.#activate(this.#active?.nextElementSibling ?? first);
    else this.#activate(this.#active?.previousElementSibling ?? last);
  }

  #pick(option) {
    if (option) this.#send({ ...option.dataset });
  }

  #send(detail) {
    this.input.value = "";
    this.#close();
    this.dispatchEvent(new CustomEvent("pick", { bubbles: true, detail }));
  }
}

customElements.define("article-picker", ArticlePicker);
