// <row-order> arranges one flat list: the guides, or a guide's paths.

import { fill, fragment, nameOf, setText } from "./dom.js";
import "./leaving.js";
import { enableMoves, markEnds } from "./moves.js";
import { redraw } from "./redraw.js";
import { get, post } from "./request.js";

class RowOrder extends HTMLElement {
  connectedCallback() {
    this.queue = document.querySelector("save-queue");
    this.list = this.querySelector("[data-list]");
    enableMoves(this, ([item]) => this.#moved(item));
    this.#renumber();
  }

  get #rows() {
    return [...this.list.children];
  }

  #moved(item) {
    const after = item.previousElementSibling?.dataset.id ?? "";
    const url = `${this.dataset.url}${item.dataset.id}/`;
    this.queue.add({
      run: async () => this.#follow((await post(url, { after })).order),
      refused: (refusal) => this.#refused(refusal),
    });
    this.#renumber();
    const values = { title: nameOf(item), number: this.#rows.indexOf(item) + 1 };
    this.queue.announce(fill(this.dataset.placed, values));
  }

  #follow(order) {
    const shown = this.#rows.map((row) => row.dataset.id);
    if (this.queue.length === 1 && String(order) !== String(shown)) this.#catchUp();
  }

  #refused(refusal) {
    this.queue.tell(refusal.message);
    this.#catchUp();
  }

  #catchUp() {
    this.queue.add({ run: () => this.#fetchRows(), onlyReads: true });
  }

  async #fetchRows() {
    const { html } = await get(`${this.dataset.url}rows/`);
    if (this.queue.length > 1) return;
    redraw(this.list, fragment(html));
    this.#renumber();
  }

  #renumber() {
    this.#rows.forEach((row, index) => setText(row.querySelector("[data-number]"), index + 1));
    markEnds(this.#rows);
  }
}

customElements.define("row-order", RowOrder);
