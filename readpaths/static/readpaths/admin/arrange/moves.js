// The ways to move a row: drag, up, down and "Move to…". A row is a [data-item="kind"], and may go
// into any [data-list="kind"]. It moves on the screen at once, and `moved(item)` then saves that.

import { all, ask, fill, nameOf } from "./dom.js";
import { enableDragging } from "./drag.js";

export function enableMoves(root, moved) {
  function move(item, list, next) {
    const stays = list === item.parentElement && [item, item.nextElementSibling].includes(next);
    if (stays || !item.isConnected || !list.isConnected) return;
    const focused = document.activeElement;
    list.insertBefore(item, next);
    if (item.contains(focused)) focused.focus();
    flash(item);
    moved(item);
  }

  enableDragging(root, (item) => [item], ([item], ...place) => move(item, ...place));
  root.addEventListener("click", async (event) => {
    const button = event.target.closest("[data-move]");
    if (!button) return;
    const item = button.closest("[data-item]");
    // Safari does not focus a button that is clicked.
    button.focus();
    const place = await PLACES[button.dataset.move](item, listsFor(root, item), root);
    if (place) move(item, ...place);
  });
}

export const flash = (item) => item.animate({ backgroundColor: ["var(--moved)", "transparent"] }, 900);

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
  up(item, lists) {
    if (item.previousElementSibling) return [item.parentElement, item.previousElementSibling];
    const list = lists[lists.indexOf(item.parentElement) - 1];
    return list && [list, null];
  },

  down(item, lists) {
    const next = item.nextElementSibling;
    if (next) return [item.parentElement, next.nextElementSibling];
    const list = lists[lists.indexOf(item.parentElement) + 1];
    return list && [list, list.firstElementChild];
  },

  async to(item, lists, root) {
    const dialog = root.querySelector("[data-move-dialog]");
    const { list, position } = dialog.querySelector("form").elements;
    const others = () => [...lists[list.selectedIndex].children].filter((row) => row !== item);
    dialog.querySelector("[data-subject]").textContent = nameOf(item);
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
