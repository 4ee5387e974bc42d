// The one menu that every row's "⋯" opens. The browser opens and closes it, and returns the focus.

import { all } from "./dom.js";
import { isOptional } from "./rows.js";

/** `commands` says which entries a row has, and carries them out. */
export function enableMenu(outline, commands) {
  const menu = outline.querySelector("#row-menu");
  const entries = () => all(menu, "[role]:not([hidden])");
  let item;

  outline.addEventListener("click", ({ target }) => {
    const opener = target.closest("[popovertarget]");
    if (!opener) return;
    if (!item?.contains(opener)) menu.hidePopover();
    item = opener.closest("[data-item]");
    // Safari does not focus a button that is clicked.
    opener.focus({ preventScroll: true });
    offer(menu, item, commands);
    entries()[0].autofocus = true;
    place(menu, opener.getBoundingClientRect());
  });

  menu.addEventListener("click", ({ target }) => {
    if (!target.matches("[data-do]")) return;
    menu.hidePopover();
    commands.run(target.dataset.do, [item]);
  });

  menu.addEventListener("keydown", (event) => {
    if (event.key === "Tab") return menu.hidePopover();
    const shown = entries();
    const at = shown.indexOf(event.target);
    const next = { ArrowDown: (at + 1) % shown.length, ArrowUp: at - 1, Home: 0, End: -1 }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    shown.at(next).focus();
  });
}

function offer(menu, item, commands) {
  for (const entry of all(menu, "[role]")) {
    const { for: kind = item.dataset.item, do: command, open } = entry.dataset;
    entry.hidden = kind !== item.dataset.item || !commands.suits(command, item);
    entry.autofocus = false;
    if (open) entry.href = open.replace("ARTICLE", item.dataset.article);
    if (command === "optional") entry.ariaChecked = isOptional(item);
  }
}

/** On whichever sides of its button have more room. */
function place(menu, { top, bottom, left, right }) {
  const [isAbove, isLeft] = [top > innerHeight - bottom, left > innerWidth - right];
  Object.assign(menu.style, {
    top: `${scrollY + (isAbove ? top : bottom)}px`,
    translate: `calc(${isLeft ? `${right}px - 100%` : `${left}px`}) ${isAbove ? "-100%" : 0}`,
    maxHeight: `${(isAbove ? top : innerHeight - bottom) - 8}px`,
  });
}
