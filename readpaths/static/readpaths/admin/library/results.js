// The library's list: which articles are ticked, and which are in the path already.

import { all, fragment } from "../arrange/dom.js";

const DRAG_PX = 12;

const boxOf = (row) => row.querySelector("input");
const isTicked = (row) => boxOf(row).checked;
const isAbsent = (row) => !row.classList.contains("is-present");

export class Results {
  // Where a range begins.
  #anchor = null;
  #pressedAt = null;

  constructor(list, allBox, changed) {
    Object.assign(this, { list, allBox, changed });
    list.addEventListener("pointerdown", (event) => (this.#pressedAt = event));
    list.addEventListener("click", (event) => this.#clicked(event));
    list.addEventListener("keydown", (event) => this.#pressed(event));
    allBox.addEventListener("change", () => this.#tickAll(allBox.checked));
  }

  get rows() {
    return [...this.list.children];
  }

  get ticked() {
    return this.rows.filter(isTicked);
  }

  /** What is ticked stays at the top, so that one addition can gather several searches. */
  replace(html) {
    for (const row of this.rows) if (!isTicked(row)) row.remove();
    this.list.parentElement.scrollTop = 0;
    return this.append(html);
  }

  /** Returns the rows that are new. */
  append(html) {
    const known = new Set(this.rows.map((row) => row.dataset.result));
    const rows = all(fragment(html), "li").filter((row) => !known.has(row.dataset.result));
    this.list.append(...rows);
    return rows;
  }

  mark(articleIds) {
    for (const row of this.rows) row.classList.toggle("is-present", articleIds.has(row.dataset.result));
    const absent = this.rows.filter(isAbsent);
    this.allBox.checked = this.ticked.length > 0 && absent.every(isTicked);
    this.allBox.indeterminate = this.ticked.length > 0 && !this.allBox.checked;
    this.allBox.hidden = !this.rows.length;
    if (!this.list.querySelector("input[tabindex='0']")) this.#standOn(this.rows[0]);
  }

  tick(rows, ticked) {
    for (const row of rows) boxOf(row).checked = ticked;
    this.changed();
  }

  focus(row = this.rows[0]) {
    this.#standOn(row);
    if (row) boxOf(row).focus();
  }

  /** Only one row is in the order of Tab, so that the button below the list is near. */
  #standOn(row) {
    for (const control of all(this.list, "input, a")) control.tabIndex = row.contains(control) ? 0 : -1;
  }

  #tickAll(ticked) {
    this.tick(ticked ? this.rows.filter(isAbsent) : this.rows, ticked);
  }

  #clicked(event) {
    const row = event.target.closest("label")?.closest("li");
    if (!row) return;
    if (event.target !== boxOf(row)) {
      // Firefox passes no click with Shift or Ctrl on from a label to its box.
      event.preventDefault();
      // A drag ends in a click too.
      if (event.detail && Math.hypot(event.x - this.#pressedAt.x, event.y - this.#pressedAt.y) > DRAG_PX) return;
      boxOf(row).checked = !isTicked(row);
    }
    const [from, to] = [this.#anchor, row].map((each) => this.rows.indexOf(each));
    const range = event.shiftKey && from >= 0 ? this.rows.slice(Math.min(from, to), Math.max(from, to) + 1) : [];
    this.#anchor = row;
    this.focus(row);
    this.tick(isTicked(row) ? range.filter(isAbsent) : range, isTicked(row));
  }

  #pressed(event) {
    const row = event.target.closest("li");
    const { rows } = this;
    const at = rows.indexOf(row);
    const to = { ArrowDown: at + 1, ArrowUp: at - 1, Home: 0, End: rows.length - 1 }[event.key];
    if (event.key === "a" && (event.ctrlKey || event.metaKey)) this.#tickAll(true);
    else if (event.key === "Escape") this.#tickAll(false);
    else if (to === undefined || event.altKey) return;
    else if (rows[to]) {
      if (event.shiftKey) this.tick(rows.slice(Math.min(at, to), Math.max(at, to) + 1).filter(isAbsent), true);
      this.focus(rows[to]);
    }
    event.preventDefault();
    // The outline has its own use for these keys.
    event.stopPropagation();
  }
}
