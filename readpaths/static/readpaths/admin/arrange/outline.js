// <path-outline> shows each change at once and saves it through the queue. When the server refuses
// one, or turns out to hold someone else's, the rows are fetched anew.

import { all, ask, fill, fragment, nameOf } from "./dom.js";
import { Fields, fitHeights, isUnsaved } from "./fields.js";
import { enableMoves } from "./moves.js";
import { countSteps, renumber } from "./numbers.js";
import "./picker.js";
import "./queue.js";
import { redraw } from "./redraw.js";
import { get, post } from "./request.js";

const BUSY_WAIT_MS = 500;

/** Where a row's requests go, as in "steps/<id>/". */
const addressOf = (item) => `${item.dataset.item}s/${item.dataset.id}/`;

class PathOutline extends HTMLElement {
  #isBehind = false;

  connectedCallback() {
    this.queue = document.querySelector("save-queue");
    this.stages = this.querySelector('[data-list="stage"]');
    const send = (field, text) => this.#write(field, text);
    new Fields(this, this.queue, { send, gone: () => this.#catchUp() });
    enableMoves(this, (item) => this.#moved(item));
    this.addEventListener("pick", (event) => this.#addStep(event.target, event.detail));
    this.addEventListener("click", ({ target }) => {
      if (target.closest("[data-add-stage]")) this.#addStage();
      if (target.closest("[data-remove]")) this.#remove(target.closest("[data-item]"));
    });
    for (const link of all(document, "[data-language-link]")) this.#saveBeforeFollowing(link);
    renumber(this);
    fitHeights(this);
  }

  url(address, query = {}) {
    const { url, language } = this.dataset;
    return `${url}${address}?${new URLSearchParams({ ...query, language })}`;
  }

  #moved(item) {
    const stage = item.closest("[data-stage]");
    const after = item.previousElementSibling?.dataset.id ?? "";
    this.#change(`${addressOf(item)}move/`, { stage: stage.dataset.id, after });
    renumber(this);
    this.#announcePlace(item);
  }

  #addStage() {
    this.#change("stages/", {}, (html) => {
      this.#append(this.stages, html).querySelector("[data-name]").focus();
    });
  }

  #addStep(picker, article) {
    const stage = picker.closest("[data-stage]");
    this.#change(`${addressOf(stage)}steps/`, { article }, (html) => {
      if (stage.isConnected) this.#append(stage.querySelector("[data-list]"), html);
      if (picker.contains(document.activeElement)) picker.scrollIntoView({ block: "nearest" });
    });
  }

  #append(list, html) {
    const item = list.appendChild(fragment(html).firstElementChild);
    renumber(this);
    fitHeights(item);
    this.#announcePlace(item);
    return item;
  }

  async #remove(item) {
    if (!(await this.#confirmRemoval(item))) return;
    const neighbour = item.nextElementSibling ?? item.previousElementSibling;
    const foot = item.parentElement.parentElement.querySelector(":scope > footer :is(input, button)");
    (neighbour?.querySelector("[data-remove]") ?? foot)?.focus({ preventScroll: true });
    item.remove();
    this.#change(`${addressOf(item)}remove/`);
    renumber(this);
    this.queue.announce(fill(this.dataset.removed, { title: nameOf(item) }));
  }

  #confirmRemoval(item) {
    const count = all(item, "[data-step]").length;
    if (!count) return true;
    const dialog = this.querySelector("[data-remove-dialog]");
    dialog.querySelector("[data-subject]").textContent = `${nameOf(item)} · ${countSteps(count)}`;
    return ask(dialog);
  }

  async #write(field, text) {
    const item = field.closest("[data-item]");
    await this.#post(`${addressOf(item)}text/`, { field: field.dataset.field, text });
    if (!item.dataset.article || field.dataset.field !== "title") return;
    for (const repeat of all(this, `[data-step][data-article="${item.dataset.article}"] [data-name]`)) {
      if (!isUnsaved(repeat) && repeat !== field) repeat.value = repeat.defaultValue = text;
    }
  }

  #change(address, data, done) {
    this.queue.add({
      run: async () => {
        const { html } = await this.#post(address, data);
        done?.(html);
      },
      refused: (refusal) => {
        this.queue.tell(refusal.message);
        this.#catchUp();
      },
    });
  }

  async #post(address, data) {
    const reply = await post(this.url(address), data);
    if (reply.was !== this.dataset.version) this.#catchUp();
    this.#showState(reply);
    return reply;
  }

  #showState({ version, status }) {
    this.dataset.version = version;
    document.querySelector(".page-heading [data-status]").replaceWith(fragment(status));
  }

  #catchUp() {
    if (this.#isBehind) return;
    this.#isBehind = true;
    this.queue.add({ run: () => this.#fetchRows(), onlyReads: true });
  }

  async #fetchRows() {
    this.#isBehind = false;
    const reply = await get(this.url("rows/"));
    // The reply knows nothing of changes that are still waiting, and would undo them on screen.
    if (this.queue.length > 1 || this.querySelector(".is-dragged, dialog[open]")) {
      return setTimeout(() => this.#catchUp(), BUSY_WAIT_MS);
    }
    const homeless = redraw(this.stages, fragment(reply.html));
    if (homeless.length) this.queue.tell(this.dataset.homeless, homeless.join("\n\n"));
    this.#showState(reply);
    renumber(this);
    fitHeights(this);
  }

  #announcePlace(item) {
    const stage = item.closest("[data-stage]");
    const values = {
      title: nameOf(item),
      step: all(this, "[data-step]").indexOf(item) + 1,
      stage: [...this.stages.children].indexOf(stage) + 1,
    };
    this.queue.announce(fill(this.dataset[`${item.dataset.item}Placed`], values));
  }

  #saveBeforeFollowing(link) {
    link.addEventListener("click", async (event) => {
      if (this.queue.isSaved) return;
      event.preventDefault();
      await this.queue.settle();
      location.assign(link.href);
    });
  }
}

customElements.define("path-outline", PathOutline);
