// The path page's panel: time left, where to go on, reset, and the link for another device.

import { fill, isDone, isSkipped, parseIds, setRead, setSkipped, timeLeft, watch } from "./ticks.js";

const CARRIED = "#read=";
const SKIPS = "&skipped=";

customElements.define("path-progress", class extends HTMLElement {
  steps = [...document.querySelectorAll(".step")].map((element, index) => ({
    element,
    number: index + 1,
    id: Number(element.dataset.article),
    minutes: Number(element.dataset.minutes),
    counts: !("uncounted" in element.dataset),
  }));
  marks = { read: [], skipped: [] };
  // The marks that a reset took away, while it can be undone.
  cleared = null;

  connectedCallback() {
    watch((ticks) => this.show(ticks));
    this.part("reset").addEventListener("click", () => this.resetOrUndo());
    this.part("carry").addEventListener("click", () => this.offerLink());
    addEventListener("hashchange", () => this.receive());
    document.addEventListener("readpaths:progress", ({ detail }) => {
      // A tick on an optional step of a finished path is no news.
      const counted = this.steps.some(({ id, counts }) => counts && detail.articles.includes(id));
      if (counted && !this.part("finished").hidden) this.reveal();
    });
    this.receive();
  }

  part(name) {
    return this.querySelector(`[data-part="${name}"]`);
  }

  get started() {
    return this.marks.read.length + this.marks.skipped.length > 0;
  }

  show(ticks) {
    const unread = this.steps.filter(({ id, counts }) => counts && !isDone(id));
    const before = JSON.stringify(this.marks);
    const ids = [...new Set(this.steps.map(({ id }) => id))];
    this.marks = { read: ids.filter((id) => ticks.has(id)), skipped: ids.filter(isSkipped) };
    if (this.started) this.cleared = null;
    this.part("left").textContent = timeLeft(unread.map(({ minutes }) => minutes), this.dataset);
    // This also runs as the page is shown, which must not wipe what was said while it loaded.
    if (JSON.stringify(this.marks) !== before) {
      this.part("status").textContent = "";
      this.part("link").hidden = true;
    }
    this.part("carry").disabled = !this.started;
    this.part("reset").disabled = !this.started && !this.cleared;
    this.part("reset").textContent = this.cleared ? this.dataset.undo : this.dataset.reset;
    this.pointAt(unread[0]);
  }

  pointAt(next) {
    for (const step of this.steps) step.element.classList.toggle("is-next", step === next);
    this.part("next").hidden = !next;
    this.part("finished").hidden = Boolean(next);
    if (!next) return;
    this.part("next").href = next.element.dataset.page;
    this.part("next").textContent = fill(this.started ? this.dataset.resume : this.dataset.start, next);
  }

  resetOrUndo() {
    const undoing = Boolean(this.cleared);
    const marks = this.cleared ?? this.marks;
    setRead(marks.read, undoing);
    this.cleared = undoing ? null : marks;
    setSkipped(marks.skipped, undoing);
  }

  async offerLink() {
    const field = this.part("link");
    const { read, skipped } = this.marks;
    field.value = new URL(CARRIED + read.join("-") + (skipped.length ? SKIPS + skipped.join("-") : ""), location.href);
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
    const [read, skipped = []] = location.hash.split(SKIPS).map((part) => parseIds(part).filter((id) => known.has(id)));
    history.replaceState(null, "", location.pathname + location.search);
    setRead(read, true);
    setSkipped(skipped, true);
    if (!read.length && !skipped.length) return;
    this.part("status").textContent = this.dataset.received;
    this.reveal();
  }

  /** On a phone the panel scrolls with the page, below the introduction and above the steps. */
  reveal() {
    this.scrollIntoView({ block: "nearest" });
  }
});

document.querySelector("[data-print]")?.addEventListener("click", () => print());
