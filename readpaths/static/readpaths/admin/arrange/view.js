// How much of the outline shows: titles alone or with notes, and which stages are folded. The
// browser remembers both, the first for every path.

import { all } from "./dom.js";
import { fitHeights } from "./fields.js";

const VIEW_KEY = "outline view";

export class View {
  #folded;

  /** `folded()` is called after steps have gone out of sight. */
  constructor(outline, folded) {
    Object.assign(this, { outline, folded, key: `folded ${outline.dataset.url}` });
    this.#folded = new Set(localStorage.getItem(this.key)?.split(" "));
    this.buttons = all(document, "[data-show]");
    for (const button of this.buttons) button.addEventListener("click", () => this.#choose(button.dataset.show));
    outline.addEventListener("click", ({ target }) => {
      const stage = target.closest("[data-fold]")?.closest("[data-stage]");
      if (stage) this.fold([stage], !this.#folded.has(stage.dataset.id));
    });
    addEventListener("hashchange", () => this.#revealTarget());
    this.#show(localStorage.getItem(VIEW_KEY) ?? "notes");
    this.paint();
    this.#revealTarget();
  }

  fold(stages, isFolded) {
    for (const { dataset } of stages) this.#folded[isFolded ? "add" : "delete"](dataset.id);
    remember(this.key, [...this.#folded].join(" "));
    this.paint();
    if (isFolded) this.folded();
    else stages.forEach(fitHeights);
  }

  /** Unfolds the stage that holds this element. */
  reveal(element) {
    const stage = element.parentElement.closest(".is-folded");
    if (stage) this.fold([stage], false);
  }

  paint() {
    for (const stage of this.outline.stages.children) {
      const isFolded = stage.classList.toggle("is-folded", this.#folded.has(stage.dataset.id));
      stage.querySelector("[data-fold]").ariaExpanded = !isFolded;
    }
  }

  #choose(view) {
    remember(VIEW_KEY, view);
    this.#show(view);
    fitHeights(this.outline);
  }

  #show(view) {
    this.outline.classList.toggle("titles-only", view === "titles");
    for (const button of this.buttons) button.ariaPressed = button.dataset.show === view;
  }

  #revealTarget() {
    const step = document.getElementById(location.hash.slice(1));
    if (!step?.closest(".is-folded")) return;
    this.reveal(step);
    step.scrollIntoView();
  }
}

function remember(key, value) {
  try {
    localStorage.setItem(key, value);
  } catch {
    // There is no room. The choice still holds for this page.
  }
}
