// The steps that are selected, by id, so that they stay so when the rows are redrawn. Only steps in
// unfolded stages can be, so nothing is done to a step that the editor cannot see.

import { all, fill, setText } from "./dom.js";
import { isOptional } from "./rows.js";

export class Selection {
  #ids = new Set();
  // Where a range starts.
  #anchor = null;

  constructor(outline) {
    Object.assign(this, { outline, bar: outline.querySelector("[data-selection]") });
    if (!this.bar) return;
    // Messages and the library's button stand above the bar, however many lines it takes.
    new ResizeObserver(() => {
      const height = `${this.bar.offsetHeight}px`;
      outline.queue.style.marginBlockEnd = height;
      document.querySelector("side-panel").style.setProperty("--bar-height", height);
    }).observe(this.bar);
    // Or the press would put the cursor in a title, or select the page's text.
    outline.addEventListener("mousedown", (event) => stepPickedBy(event) && event.preventDefault());
    outline.addEventListener("click", (event) => this.#clicked(event));
  }

  get shown() {
    return all(this.outline, "[data-stage]:not(.is-folded) [data-step]");
  }

  get steps() {
    return this.#ids.size ? this.shown.filter((step) => this.#ids.has(step.dataset.id)) : [];
  }

  /** What moves when this row is moved. */
  companyOf(item) {
    return this.#ids.has(item.dataset.id) ? this.steps : [item];
  }

  set(steps, isSelected = true) {
    for (const { dataset } of steps) this.#ids[isSelected ? "add" : "delete"](dataset.id);
    this.#anchor = steps.at(-1)?.dataset.id;
    this.paint();
    this.outline.queue.announce(this.bar.querySelector("[data-count]").textContent);
  }

  clear() {
    this.set(this.steps, false);
  }

  extendTo(step, isSelected = true) {
    const { shown } = this;
    const to = shown.indexOf(step);
    const from = this.#ids.size ? shown.findIndex(({ dataset }) => dataset.id === this.#anchor) : -1;
    const between = from < 0 ? [] : shown.slice(Math.min(from, to), Math.max(from, to) + 1);
    this.set([...between, step], isSelected);
  }

  paint() {
    if (!this.bar) return;
    const { steps } = this;
    this.#ids = new Set(steps.map((step) => step.dataset.id));
    for (const step of new Set([...all(this.outline, ".is-selected"), ...steps])) {
      tickOf(step).checked = step.classList.toggle("is-selected", this.#ids.has(step.dataset.id));
    }
    this.bar.hidden = !steps.length;
    setText(this.bar.querySelector("[data-count]"), fill(this.outline.dataset.selected, { count: steps.length }));
    this.bar.querySelector('[data-do="optional"]').ariaPressed = steps.every(isOptional);
  }

  #clicked(event) {
    const isTick = event.target.matches("[data-tick]");
    const step = isTick ? event.target.closest("[data-step]") : stepPickedBy(event);
    if (!step) return;
    // Around the box, the label would click it once more.
    if (!isTick) event.preventDefault();
    const isSelected = !this.#ids.has(step.dataset.id);
    if (event.shiftKey) this.extendTo(step, isSelected);
    else this.set([step], isSelected);
    tickOf(step).focus({ preventScroll: true });
  }
}

export const tickOf = (step) => step?.querySelector("[data-tick]");

/** With Shift or Ctrl, the whole row is a tick box, but for its links and the text being edited. */
function stepPickedBy({ target, shiftKey, ctrlKey, metaKey }) {
  const hasOwnUse = target.closest("a, button, textarea:focus");
  return (shiftKey || ctrlKey || metaKey) && !hasOwnUse ? target.closest("[data-step]") : null;
}
