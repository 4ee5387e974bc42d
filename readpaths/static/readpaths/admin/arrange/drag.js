// Drags a row by its handle, with mouse, pen or finger. A line shows where it will land, and no row
// moves until it is dropped, so that a long list costs no more than a short one.

import { all, namesOf } from "./dom.js";

const SLACK = 4;
const SCROLL_ZONE = 70;
const SCROLL_SPEED = 0.35;
// Lets a row be dropped near an edge before the page slides from under it.
const SCROLL_DELAY_MS = 300;

/** Calls `drop(items, list, next)`, where `next` is the row to go before, or null for last. */
export function enableDragging(root, companyOf, drop) {
  root.addEventListener("pointerdown", (event) => {
    const item = event.target.closest("[data-drag-handle]")?.closest("[data-item]");
    if (!item) return;
    const items = companyOf(item);
    const label = namesOf(items);
    begin(root, event, { kind: item.dataset.item, item, items, label, drop: (...place) => drop(items, ...place) });
  });
}

/**
 * Drags what is not a row to a place among the steps. Call it on "pointerdown" of an element with
 * `touch-action: none`. `drop(stageId, after)` gets the id of the step to follow, or "" for first.
 */
export function dragToSteps(outline, event, label, drop) {
  const dropAt = (list, next) => {
    const before = next ? next.previousElementSibling : list.lastElementChild;
    drop(list.closest("[data-stage]").dataset.id, before?.dataset.id ?? "");
  };
  begin(outline, event, { kind: "step", items: [], label, drop: dropAt });
}

function begin(root, event, load) {
  if (event.button !== 0 || !event.isPrimary) return;
  event.preventDefault();
  new Drag(root, event, load);
}

class Drag {
  #listening = new AbortController();
  #line = Object.assign(document.createElement("div"), { className: "drop-line" });
  #label = Object.assign(document.createElement("div"), { className: "drag-label" });
  #place = null;
  #nearEdgeSince = Infinity;

  constructor(root, start, load) {
    Object.assign(this, { root, start, pointer: start, startY: start.pageY }, load);
    const options = { signal: this.#listening.signal };
    start.target.setPointerCapture(start.pointerId);
    addEventListener("pointermove", (event) => this.#follow(event), options);
    addEventListener("pointerup", () => this.#end(this.#place), options);
    addEventListener("pointercancel", () => this.#end(null), options);
    addEventListener("keydown", (event) => event.key === "Escape" && this.#end(null), options);
  }

  #follow(event) {
    if (event.pointerId !== this.start.pointerId) return;
    this.pointer = event;
    if (this.#label.isConnected) return this.#aim();
    if (Math.hypot(event.clientX - this.start.clientX, event.pageY - this.startY) > SLACK) this.#lift();
  }

  #lift() {
    this.#label.textContent = this.label;
    for (const item of this.items) item.classList.add("is-dragged");
    document.body.append(this.#line, this.#label);
    this.#aim();
    requestAnimationFrame(() => this.#scroll());
  }

  #aim() {
    const { clientX: x, clientY: y } = this.pointer;
    const lists = all(this.root, `[data-list="${this.kind}"]`);
    const list = lists.find((each) => y < box(each.parentElement).bottom) ?? lists.at(-1);
    // What came from elsewhere can be put back there.
    const isAway = !list || (!this.item && !contains(box(this.root), x, y));
    this.#label.style.translate = `${x}px ${y}px`;
    this.#line.hidden = isAway;
    this.#place = null;
    if (isAway) return;
    // A folded stage takes rows at its end.
    const isFolded = !list.checkVisibility();
    const next = isFolded ? null : ([...list.children].find((row) => y < this.#tippingPoint(row)) ?? null);
    const { left, width, bottom } = box(isFolded ? list.parentElement : list);
    this.#place = { list, next };
    this.#line.style.width = `${width}px`;
    this.#line.style.translate = `${left}px ${next ? box(next).top : bottom}px`;
  }

  /** Off centre, so that a drop on the middle of a row takes that row's place. */
  #tippingPoint(row) {
    const { top, height } = box(row);
    const isBelow = row.parentElement === this.item?.parentElement && top > box(this.item).top;
    return top + height * (isBelow ? 0.4 : 0.6);
  }

  #scroll() {
    if (this.#listening.signal.aborted) return;
    const y = this.pointer.clientY;
    const depth = Math.min(y - SCROLL_ZONE, 0) + Math.max(y - innerHeight + SCROLL_ZONE, 0);
    const now = performance.now();
    this.#nearEdgeSince = depth ? Math.min(this.#nearEdgeSince, now) : Infinity;
    if (now - this.#nearEdgeSince > SCROLL_DELAY_MS) scrollBy(0, depth * SCROLL_SPEED);
    this.#aim();
    requestAnimationFrame(() => this.#scroll());
  }

  #end(place) {
    this.#listening.abort();
    this.#line.remove();
    this.#label.remove();
    for (const item of this.items) item.classList.remove("is-dragged");
    if (place) this.drop(place.list, place.next);
  }
}

const box = (element) => element.getBoundingClientRect();
const contains = ({ left, right, top, bottom }, x, y) => left <= x && x <= right && top <= y && y <= bottom;
