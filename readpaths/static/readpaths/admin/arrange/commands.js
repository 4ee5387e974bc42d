// What the menu, the selection's bar and the keys can do. Each command takes rows: one stage, or
// steps in reading order. What it sends is one request, and so one Undo.

import { askForTarget } from "./copying.js";
import { all, ask, fill, nameOf } from "./dom.js";
import { enableMoves } from "./moves.js";
import { countSteps, renumber } from "./numbers.js";
import { enableReplacing } from "./replacing.js";
import { newId } from "./request.js";
import { addressOf, idsOf, isOptional } from "./rows.js";
import { tickOf } from "./selection.js";

export class Commands {
  constructor(outline) {
    const { queue, selection, view } = outline;
    Object.assign(this, { outline, queue, selection, view, words: outline.dataset });
    this.move = enableMoves(outline, (items) => this.#moved(items), {
      companyOf: (item) => selection.companyOf(item),
      reveal: (list) => view.reveal(list),
    });
    this.askForArticle = enableReplacing(outline);
    selection.bar?.addEventListener("click", ({ target }) => target.dataset.do && this.run(target.dataset.do, selection.steps));
  }

  run(command, items) {
    if (!this.suits(command, items[0])) return;
    if (["up", "down", "to"].includes(command)) this.move(command, items);
    else this[command](items);
  }

  suits(command, item) {
    const isFolded = (stage) => stage.matches(".is-folded");
    const conditions = {
      split: () => item.previousElementSibling,
      merge: () => item.nextElementSibling,
      select: () => item.querySelector("[data-step]"),
      extend: () => this.selection.steps.length && !item.matches(".is-selected"),
      foldAll: () => !this.#stages.every(isFolded),
      unfoldAll: () => this.#stages.some(isFolded),
    };
    return command in conditions ? Boolean(conditions[command]()) : true;
  }

  get #stages() {
    return [...this.outline.stages.children];
  }

  foldAll() {
    this.view.fold(this.#stages, true);
  }

  unfoldAll() {
    this.view.fold(this.#stages, false);
  }

  select([stage]) {
    this.view.fold([stage], false);
    this.selection.set(all(stage, "[data-step]"));
  }

  extend([step]) {
    this.selection.extendTo(step);
  }

  deselect([first]) {
    if (this.selection.bar.contains(document.activeElement)) tickOf(first).focus({ preventScroll: true });
    this.selection.clear();
  }

  search([stage]) {
    this.view.fold([stage], false);
    stage.classList.add("is-adding");
    stage.querySelector("[role=combobox]").focus();
  }

  replace([step]) {
    this.askForArticle(step);
  }

  comment([item]) {
    item.dispatchEvent(new Event("comment-wanted", { bubbles: true }));
  }

  optional(steps) {
    const optional = !steps.every(isOptional);
    for (const step of steps) step.dataset.optional = optional;
    this.outline.change("steps/optional/", { steps: idsOf(steps), optional }, ({ seen }) => {
      for (const { dataset } of steps) dataset.seen = seen[dataset.seen] ?? dataset.seen;
    });
    this.#show(fill(optional ? this.words.madeOptional : this.words.madeRequired, { title: subjectOf(steps) }));
  }

  gather(steps) {
    this.deselect(steps);
    this.#startStage("steps/gather/", { steps: idsOf(steps) });
  }

  split([step]) {
    this.#startStage(`${addressOf(step.closest("[data-stage]"))}split/`, { step: step.dataset.id });
  }

  merge([stage]) {
    const next = stage.nextElementSibling;
    this.queue.flushText();
    this.view.fold([stage], false);
    this.outline.change(`${addressOf(stage)}merge/`, () => ({ seen: seenOf([stage, next]) }), ({ warning }) => {
      if (warning) this.queue.tell(warning);
      stage.querySelector("[data-list]").append(...all(next, "[data-step]"));
      next.remove();
      this.#show(this.words.merged);
      this.outline.redrawAt(stage.dataset.id);
    });
  }

  async copy(steps) {
    const target = await askForTarget(this.outline, subjectOf(steps));
    if (!target) return;
    this.queue.flushText();
    this.outline.change("steps/copy/", { ...target, steps: idsOf(steps), id: newId() }, ({ done }) => {
      if (target.move) this.#takeAway(steps);
      this.#show("");
      this.queue.tell(done, "", "success");
    });
  }

  async remove(items) {
    const [first] = items;
    const isStage = first.dataset.item === "stage";
    if (isStage && !(await this.#confirmRemoval(first))) return;
    this.queue.flushText();
    this.#takeAway(items);
    // Read when its turn comes, as the text that is saved before it counts as seen.
    const data = () => ({ steps: idsOf(items), seen: seenOf(items) });
    this.outline.change(isStage ? `${addressOf(first)}remove/` : "steps/remove/", data);
    this.#show(fill(this.words.removed, { title: subjectOf(items) }));
  }

  #confirmRemoval(stage) {
    const count = all(stage, "[data-step]").length;
    if (!count) return true;
    const dialog = this.outline.querySelector("[data-remove-dialog]");
    dialog.querySelector("[data-subject]").textContent = `${nameOf(stage)} · ${countSteps(count)}`;
    return ask(dialog);
  }

  /** Hands the focus to the nearest row that stays. */
  #takeAway(items) {
    const rows = items[0].dataset.item === "stage" ? this.#stages : this.selection.shown;
    const [at, leaving] = [rows.indexOf(items[0]), new Set(items)];
    const staying = rows.filter((row) => !leaving.has(row));
    const heir = (staying[at] ?? staying.at(-1))?.querySelector("[data-tick], [data-fold]");
    (heir ?? this.outline.querySelector("[data-add-stage]")).focus({ preventScroll: true });
    for (const item of items) item.remove();
  }

  /** The server decides where the stage goes. Once it shows, its title waits to be typed. */
  #startStage(address, data) {
    const [id, focused] = [newId(), document.activeElement];
    this.outline.change(address, { ...data, id }, () => this.outline.redrawAt(dashed(id), focused));
  }

  #moved(items) {
    const [first] = items;
    const place = { stage: first.closest("[data-stage]").dataset.id, after: first.previousElementSibling?.dataset.id ?? "" };
    if (first.dataset.item === "stage") this.outline.change(`${addressOf(first)}move/`, place);
    else this.outline.change("steps/move/", { ...place, steps: idsOf(items) });
    renumber(this.outline);
    this.outline.announcePlace(first, items.length);
  }

  #show(announcement) {
    renumber(this.outline);
    this.selection.paint();
    this.queue.announce(announcement);
  }
}

const subjectOf = (items) => (items.length > 1 ? countSteps(items.length) : `“${nameOf(items[0])}”`);
const dashed = (id) => id.replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");

const seenOf = (items) =>
  items
    .flatMap((item) => [item, ...all(item, "[data-seen]")])
    .map((row) => row.dataset.seen)
    .join(" ");
