// Adds stages and steps. Each request carries a new id, so that sending it again adds nothing.

import { all } from "./dom.js";
import { fitHeights, showHint } from "./fields.js";
import { renumber } from "./numbers.js";
import { newId, query, Refusal } from "./request.js";
import { rowsFrom } from "./rows.js";

export class Adding {
  #earlierPastes = Promise.resolve();
  #problems = new Map();

  constructor(outline) {
    Object.assign(this, { outline, queue: outline.queue });
    outline.addEventListener("click", ({ target }) => target.closest("[data-add-stage]") && this.#addStage());
    outline.addEventListener("pick", ({ target, detail }) => {
      if (detail.text) this.lookUp(target, detail.text, (links) => this.#addSteps(target, links, detail.text));
      else this.#addSteps(target, detail);
    });
    outline.addEventListener("input", ({ target }) => {
      if (target.matches("[data-name]")) this.#problems.delete(target.closest("[data-id]").dataset.id);
    });
  }

  /** Says, until its title is typed, why a link has none. */
  showProblems() {
    for (const [id, problem] of this.#problems) {
      const title = this.#row(id)?.querySelector("[data-name]");
      if (title) showHint(title, problem);
    }
  }

  #row(id) {
    return this.outline.querySelector(`[data-id="${id}"]`);
  }

  #addStage() {
    this.outline.change("stages/", { id: newId() }, ({ html }) => {
      this.#append(this.outline.stages, html)?.querySelector("[data-name]").focus();
    });
  }

  // The pages are fetched beside the queue, so that other changes need not wait for them.
  lookUp(picker, text, use) {
    const lookUp = () => query(this.outline.url("links/"), { text });
    const add = ({ links }) => use({ links });
    const refused = ({ message }) => this.queue.tell(message, text);
    const answer = Promise.allSettled([lookUp(), this.#earlierPastes]);
    this.#earlierPastes = answer.then(([{ value, reason }]) => {
      if (value) add(value);
      else if (reason instanceof Refusal) refused(reason);
      else this.queue.add({ run: async () => add(await lookUp()), refused });
    });
    picker.showBusy(this.#earlierPastes);
    this.queue.waitFor(this.#earlierPastes);
  }

  #addSteps(picker, data, typed = data.title) {
    const stageId = picker.closest("[data-stage]").dataset.id;
    const show = ({ html, problems = {} }) => {
      this.#append(this.#row(stageId)?.querySelector("[data-list]"), html);
      for (const entry of Object.entries(problems)) this.#problems.set(...entry);
      this.showProblems();
      if (!picker.contains(document.activeElement)) return;
      picker.scrollIntoView({ block: "nearest" });
      const untitled = this.#row(Object.keys(problems)[0])?.querySelector("[data-name]");
      if (picker.input.value || !untitled) return;
      untitled.focus();
      untitled.select();
    };
    this.outline.change(`stages/${stageId}/steps/`, { ...data, id: newId() }, show, typed);
  }

  /** `after` is the id of the step to follow: "" for first, or none for last. */
  addArticles(articleIds, stageId, after) {
    const data = [...articleIds.map((id) => ["article", id]), ["id", newId()]];
    if (after !== undefined) data.push(["after", after]);
    this.outline.change(`stages/${stageId}/steps/`, data, ({ html }) => {
      const list = this.#row(stageId)?.querySelector("[data-list]");
      const next = after === "" ? list?.firstElementChild : this.#row(after)?.nextElementSibling;
      this.#append(list, html, next?.parentElement === list ? next : null);
    });
  }

  #append(list, html, next = null) {
    const items = all(rowsFrom(html), "[data-item]").filter((item) => !this.#row(item.dataset.id));
    if (!list || !items.length) return null;
    this.outline.view.reveal(list);
    for (const item of items) list.insertBefore(item, next);
    renumber(this.outline);
    items.forEach(fitHeights);
    this.outline.announcePlace(items[0], items.length);
    return items.at(-1);
  }
}
