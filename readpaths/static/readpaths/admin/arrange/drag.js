// Drags a row by its handle, with mouse, pen or finger. A line shows where it will land, and no row
// moves until it is dropped, so that a long list costs no more than a short one.

import { all, nameOf } from "./dom.js";

const SLACK = 4;
const SCROLL_ZONE = 70;
const SCROLL_SPEED = 0.35;
// Lets a row be dropped near an edge before the page slides from under it.
const SCROLL_DELAY_MS = 300;

/** Calls `drop(item, list, next)`, where `next` is the row to go before, or null for last. */
export function enableDragging(root, drop) {
  root.addEventListener("pointerdown", (event) => {
    const handle = event.target.closest("[data-drag-handle]");
    if (!handle || event.button !== 0 || !event.isPrimary) return;
    event.preventDefault();
    new Drag(root, handle, event, drop);
  });
}

class Drag {
  #listening = new AbortController();
  #line = Object.assign(document.createElement("div"), { className: "drop-line" });
  #label = Object.assign(document.createElement("div"), { className: "drag-label" });
  #place = null;
  #nearEdgeSince = Infinity;

  constructor(root, handle, start, drop) {
    Object.assign(this, { root, start, drop, pointer: start, item: handle.closest("[data-item]") });
    this.startY = start.pageY;
    const options = { signal: this.#listening.signal };
    handle.setPointerCapture(start.pointerId);
    addEventListener("pointermove", (event) => this.#follow(event), options);
    addEventListener("pointerup", () => this.#end(this.#place), options);
    addEventListener("pointercancel", () => this.#end(null), options);
    addEventListener("keydown", (event) => event.key === "Escape" && this.#end(null), options);
  }

  #follow(event) {
    if (event.pointerId !== this.start.pointerId) return;
    this.pointer = event;
    if (this.#place) return this.#aim();
    if (Math.abs(event.pageY - this.startY) > SLACK) this.#lift();
  }

  #lift() {
    this.#label.textContent = nameOf(this.item);
    this.item.classList.add("is-dragged");
    document.body.append(this.#line, this.#label);
    this.#aim();
    requestAnimationFrame(() => this.#scroll());
  }

  #aim() {
    const { clientX: x, clientY: y } = this.pointer;
    const lists = all(this.root, `[data-list="${this.item.dataset.item}"]`);
    const list = lists.find((each) => y < box(each.parentElement).bottom) ?? lists.at(-1);
    const next = [...list.children].find((row) => y < this.#tippingPoint(row)) ?? null;
    const { left, width, bottom } = box(list);
    this.#place = { list, next };
    this.#line.style.width = `${width}px`;
    this.#line.style.translate = `${left}px ${next ? box(next).top : bottom}px`;
    this.#label.style.translate = `${x}px ${y}px`;
  }

  /** Off centre, so that a drop on the middle of a row takes that row's place. */
  #tippingPoint(row) {
    const { top, height } = box(row);
    const isBelow = row.parentElement === this.item.parentElement && top > box(this.item).top;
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
    this.item.classList.remove("is-dragged");
    if (place) this.drop(this.item, place.list, place.next);
  }
}

const box = (element) => element.getBoundingClientRect();
