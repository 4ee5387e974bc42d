// Shows the reader's ticks and skips wherever a page has a place for them.

import { articleOf, choose, fill, isDone, isSkipped, parseIds, timeLeft, watch } from "./ticks.js";

customElements.define("read-count", class extends HTMLElement {
  connectedCallback() {
    const ids = parseIds(this.dataset.articles);
    const bar = this.querySelector("progress");
    let shown;
    watch((ticks) => {
      const done = ids.filter((id) => ticks.has(id)).length;
      const skipped = ids.filter(isSkipped).length;
      // A screen reader would say the same count again.
      if (shown === `${done} ${skipped}`) return;
      shown = `${done} ${skipped}`;
      const aside = document.createElement("i");
      aside.textContent = skipped ? ` · ${fill(this.dataset.skipped ?? "", { skipped })}` : "";
      this.querySelector("span").replaceChildren(fill(this.dataset.message, { done, total: ids.length }), aside);
      this.toggleAttribute("data-started", done + skipped > 0);
      if (bar) bar.value = (done + skipped) / ids.length;
    });
  }
});

// It follows a read-count, whose articles are its steps.
customElements.define("time-left", class extends HTMLElement {
  connectedCallback() {
    const ids = parseIds(this.previousElementSibling.dataset.articles);
    const times = parseIds(this.dataset.stepMinutes);
    watch(() => (this.textContent = timeLeft(times.filter((_, at) => !isDone(ids[at])), this.dataset)));
  }
});

// Skips the step that it stands in, or else what is unread in its stage.
customElements.define("skip-button", class extends HTMLElement {
  connectedCallback() {
    const steps = this.closest("[data-article]") ? [this] : this.closest(".stage").querySelectorAll("[data-article]");
    const ids = [...steps].map(articleOf);
    const button = this.querySelector("button");
    const skip = button.textContent;
    // The second click of a double click would take the first back.
    button.addEventListener("click", ({ detail }) => detail < 2 && choose("skipped", ids, !ids.every(isDone)));
    watch((ticks) => {
      button.disabled = ids.every((id) => ticks.has(id));
      const label = ids.every(isDone) && !button.disabled ? this.dataset.undo : skip;
      // Writing the same words would have a long path laid out anew.
      if (button.title === label) return;
      button.textContent = button.title = label;
      button.ariaLabel = `${label}: ${this.dataset.name}`;
    });
  }
});

watch((ticks) => {
  for (const step of document.querySelectorAll("[data-article]")) {
    const read = ticks.has(articleOf(step));
    step.classList.toggle("is-read", read);
    step.classList.toggle("is-skipped", isSkipped(articleOf(step)));
    for (const box of step.querySelectorAll(".tick input")) box.checked = read;
  }
});

addEventListener("change", ({ target }) => {
  if (target.matches(".tick input")) choose("read", [articleOf(target)], target.checked);
});

for (const link of document.querySelectorAll("[data-marks-read]")) {
  const mark = ({ button }) => button < 2 && choose("read", [articleOf(link)], true);
  link.addEventListener("click", mark);
  link.addEventListener("auxclick", mark);
  leadPastSkips(link);
}

/** The page knows only the steps in its outline. Beyond those, the path's own page says where to go on. */
function leadPastSkips(link) {
  const outline = document.querySelector(`.path-outline [data-place="${link.closest("[data-place]")?.dataset.place}"]`);
  const ahead = [...outline?.querySelectorAll("li:has([aria-current]) ~ li > a") ?? []];
  if (!ahead.length) return;
  const panel = `${outline.querySelector(".onward").href}#your-progress`;
  watch(() => (link.href = ahead.find((step) => !isSkipped(articleOf(step)))?.href ?? panel));
}

document.documentElement.classList.add("has-ticks");
