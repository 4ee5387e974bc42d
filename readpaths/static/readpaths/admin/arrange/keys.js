// The outline's keys, as the dialog behind "?" lists them. Text fields keep their own.

import { tickOf } from "./selection.js";

const ARROWS = { ArrowUp: "up", ArrowDown: "down" };
const LETTERS = { m: "to", n: "gather", s: "split", o: "optional", c: "copy", delete: "remove", backspace: "remove" };

export function enableKeys(outline, commands) {
  const { selection } = outline;
  const help = outline.querySelector("[data-keys-dialog]");
  if (!help) return;
  outline.querySelector("[data-keys]").addEventListener("click", () => help.showModal());

  /** Gives what the key does, if anything. */
  function meaningOf({ key, target, altKey, shiftKey, ctrlKey, metaKey, repeat }) {
    if (key === "?") return () => help.showModal();
    const isInOutline = outline.contains(target);
    if (!isInOutline && target !== document.body) return null;
    const [item, selected] = [target.closest("[data-item]"), selection.steps];
    const step = target.closest("[data-step]");
    const items = selected.length ? selected : item && [item];
    if (key === "Escape") return selected.length && !outline.querySelector(".is-dragged") && (() => commands.run("deselect", selected));
    if (ctrlKey || metaKey) return key === "a" && items && (() => selection.set(selection.shown));
    if (altKey) return ARROWS[key] && items && (() => commands.run(ARROWS[key], items));
    if (ARROWS[key]) return step && (() => walk(step, key === "ArrowUp" ? -1 : 1, shiftKey));
    const command = LETTERS[key.toLowerCase()];
    // A key that is held down must not remove one step after another.
    if (!command || repeat || !isInOutline || !(step || selected.length)) return null;
    return () => commands.run(command, command === "split" && step ? [step] : items);
  }

  function walk(step, by, isSelecting) {
    const { shown, steps } = selection;
    const next = shown[shown.indexOf(step) + by];
    if (!next) return;
    // Going back over the selection shrinks it.
    if (isSelecting && steps.includes(step) && steps.includes(next)) selection.set([step], false);
    else if (isSelecting) selection.set([step, next]);
    tickOf(next).focus();
  }

  document.addEventListener("keydown", (event) => {
    if (event.target.closest("textarea, select, input:not([type=checkbox]), dialog, [popover]")) return;
    const act = meaningOf(event);
    if (!act) return;
    event.preventDefault();
    act();
  });
}
