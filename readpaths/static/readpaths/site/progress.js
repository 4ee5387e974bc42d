// Shows the reader's ticks wherever a page has a place for them.

import { choose, fill, parseIds, timeLeft, watch } from "./ticks.js";

customElements.define("read-count", class extends HTMLElement {
  connectedCallback() {
    const ids = parseIds(this.dataset.articles);
    const bar = this.querySelector("progress");
    watch((ticks) => {
      const done = ids.filter((id) => ticks.has(id)).length;
      this.querySelector("span").textContent = fill(this.dataset.message, { done, total: ids.length });
      this.toggleAttribute("data-started", done > 0);
      if (bar) bar.value = done / ids.length;
    });
  }
});

// It follows a read-count, whose articles are its steps.
customElements.define("time-left", class extends HTMLElement {
  connectedCallback() {
    const ids = parseIds(this.previousElementSibling.dataset.articles);
    const times = parseIds(this.dataset.stepMinutes);
    watch((ticks) => (this.textContent = timeLeft(times.filter((_, at) => !ticks.has(ids[at])), this.dataset)));
  }
});

watch((ticks) => {
  for (const step of document.querySelectorAll("[data-article]")) {
    const read = ticks.has(Number(step.dataset.article));
    step.classList.toggle("is-read", read);
    for (const box of step.querySelectorAll(".tick input")) box.checked = read;
  }
});

const articleOf = (element) => Number(element.closest("[data-article]").dataset.article);

addEventListener("change", ({ target }) => {
  if (target.matches(".tick input")) choose("read", [articleOf(target)], target.checked);
});

for (const link of document.querySelectorAll("[data-marks-read]")) {
  const mark = ({ button }) => button < 2 && choose("read", [articleOf(link)], true);
  link.addEventListener("click", mark);
  link.addEventListener("auxclick", mark);
}

document.documentElement.classList.add("has-ticks");
