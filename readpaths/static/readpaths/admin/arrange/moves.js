// The ways to move a row: drag, up, down and "Move to…". A row is a [data-item="kind"], and may go
// into any [data-list="kind"]. Rows move on the screen at once, and `moved(items)` then saves that.

import { all, ask, fill, nameOf, namesOf } from "./dom.js";
import { enableDragging } from "./drag.js";

const MOST_FLASHED = 30;

/**
 * `companyOf(item)` gives the rows that move with one, and `reveal(list)` shows a list that is about
 * to take some. Returns `move(how, items)`, where `how` is "up", "down" or "to".
 */
export function enableMoves(root, moved, { companyOf = (item) => [item], reveal } = {}) {
  function put(items, list, next) {
    while (items.includes(next)) next = next.nextElementSibling;
    const isInPlace = (item, index) => item.parentElement === list && item.nextElementSibling === (items[index + 1] ?? next);
    if (items.every(isInPlace) || ![list, ...items].every((each) => each.isConnected)) return;
    const focused = document.activeElement;
    reveal?.(list);
    for (const item of items) list.insertBefore(item, next);
    if (items.some((item) => item.contains(focused))) focused.focus({ preventScroll: true });
    items.slice(0, MOST_FLASHED).forEach(flash);
    moved(items);
  }

  async function move(how, items) {
    const place = await PLACES[how](items, listsFor(root, items[0]), root);
    if (!place) return;
    put(items, ...place);
    (how === "down" ? items.at(-1) : items[0]).querySelector("[data-number]").scrollIntoView({ block: "nearest" });
  }

  enableDragging(root, companyOf, put);
  root.addEventListener("click", (event) => {
    const button = event.target.closest("[data-move]");
    if (!button) return;
    // Safari does not focus a button that is clicked.
    button.focus();
    move(button.dataset.move, companyOf(button.closest("[data-item]")));
  });
  return move;
}

export const flash = (item) => item.animate({ backgroundColor: ["var(--moved)"], offset: [0] }, 900);

/** Greys out the first row's "up" and the last row's "down". They stay focusable. */
export function markEnds(items) {
  items.forEach((item, index) => {
    disable(item.querySelector('[data-move="up"]'), index === 0);
    disable(item.querySelector('[data-move="down"]'), index === items.length - 1);
  });
}

function disable(button, disabled) {
  if (button && (button.ariaDisabled === "true") !== disabled) button.ariaDisabled = disabled;
}

const listsFor = (root, item) => all(root, `[data-list="${item.dataset.item}"]`);

// Each gives [list, the row to go before], or nothing to stay.
const PLACES = {
  up([item], lists) {
    if (item.previousElementSibling) return [item.parentElement, item.previousElementSibling];
    const list = lists[lists.indexOf(item.parentElement) - 1];
    return list && [list, null];
  },

  down(items, lists) {
    const item = items.at(-1);
    const next = item.nextElementSibling;
    if (next) return [item.parentElement, next.nextElementSibling];
    const list = lists[lists.indexOf(item.parentElement) + 1];
    return list && [list, list.firstElementChild];
  },

  async to(items, lists, root) {
    const [item] = items;
    const dialog = root.querySelector("[data-move-dialog]");
    const { list, position } = dialog.querySelector("form").elements;
    const others = () => [...lists[list.selectedIndex].children].filter((row) => !items.includes(row));
    dialog.querySelector("[data-subject]").textContent = namesOf(items);
    list.replaceChildren(...lists.map((each) => new Option(labelOf(each.closest("[data-item]")))));
    list.selectedIndex = lists.indexOf(item.parentElement);
    list.closest("p").hidden = lists.length === 1;
    list.onchange = () => offerPositions(position, item, lists[list.selectedIndex], others());
    list.onchange();
    if (!(await ask(dialog))) return null;
    return [lists[list.selectedIndex], others()[position.selectedIndex] ?? null];
  },
};

function offerPositions(select, item, list, others) {
  const { first, after } = select.dataset;
  const labels = [first, ...others.map((row) => fill(after, { title: labelOf(row) }))];
  select.replaceChildren(...labels.map((label) => new Option(label)));
  select.selectedIndex = item.parentElement === list ? [...list.children].indexOf(item) : others.length;
}

const labelOf = (row) => (row ? `${row.querySelector("[data-number]").textContent} · ${nameOf(row)}` : "");
