// The path page's panel: time left, where to go on, reset, and the link for another device.

import { fill, parseIds, setRead, timeLeft, watch } from "./ticks.js";

const CARRIED = "#read=";

customElements.define("path-progress", class extends HTMLElement {
  steps = [...document.querySelectorAll(".step")].map((element, index) => ({
    element,
    number: index + 1,
    id: Number(element.dataset.article),
    minutes: Number(element.dataset.minutes),
    counts: !("uncounted" in element.dataset),
  }));
  read = [];
  cleared = [];

  connectedCallback() {
    watch((ticks) => this.show(ticks));
    this.part("reset").addEventListener("click", () => this.resetOrUndo());
    this.part("carry").addEventListener("click", () => this.offerLink());
    addEventListener("hashchange", () => this.receive());
    addEventListener("change", ({ target }) => {
      // A tick on an optional step of a finished path is no news.
      if (target.checked && !target.closest("[data-uncounted]") && !this.part("finished").hidden) this.reveal();
    });
    this.receive();
  }

  part(name) {
    return this.querySelector(`[data-part="${name}"]`);
  }

  show(ticks) {
    const unread = this.steps.filter(({ id, counts }) => counts && !ticks.has(id));
    const before = this.read.join();
    this.read = this.steps.map(({ id }) => id).filter((id) => ticks.has(id));
    if (this.read.length) this.cleared = [];
    this.part("left").textContent = timeLeft(unread.map(({ minutes }) => minutes), this.dataset);
    // This also runs as the page is shown, which must not wipe what was said while it loaded.
    if (this.read.join() !== before) {
      this.part("status").textContent = "";
      this.part("link").hidden = true;
    }
    this.part("carry").disabled = !this.read.length;
    this.part("reset").disabled = !this.read.length && !this.cleared.length;
    this.part("reset").textContent = this.cleared.length ? this.dataset.undo : this.dataset.reset;
    this.pointAt(unread[0]);
  }

  pointAt(next) {
    for (const step of this.steps) step.element.classList.toggle("is-next", step === next);
    this.part("next").hidden = !next;
    this.part("finished").hidden = Boolean(next);
    if (!next) return;
    this.part("next").href = next.element.dataset.page;
    this.part("next").textContent = fill(this.read.length ? this.dataset.resume : this.dataset.start, next);
  }

  resetOrUndo() {
    const undone = this.cleared;
    this.cleared = this.read;
    undone.length ? setRead(undone, true) : setRead(this.read, false);
  }

  async offerLink() {
    const field = this.part("link");
    field.value = new URL(CARRIED + [...new Set(this.read)].join("-"), location.href);
    field.hidden = false;
    field.select();
    try {
      await navigator.clipboard.writeText(field.value);
      this.part("status").textContent = this.dataset.copied;
    } catch {
      this.part("status").textContent = this.dataset.copy;
    }
  }

  receive() {
    if (!location.hash.startsWith(CARRIED)) return;
    const known = new Set(this.steps.map(({ id }) => id));
    const ids = parseIds(location.hash).filter((id) => known.has(id));
    history.replaceState(null, "", location.pathname + location.search);
    setRead(ids, true);
    if (!ids.length) return;
    this.part("status").textContent = this.dataset.received;
    this.reveal();
  }

  /** On a phone the panel scrolls with the page, below the introduction and above the steps. */
  reveal() {
    this.scrollIntoView({ block: "nearest" });
  }
});

document.querySelector("[data-print]")?.addEventListener("click", () => print());
