// Replaces a list's rows with the server's, sparing what the editor is in the middle of.

import { all } from "./dom.js";
import { isUnsaved } from "./fields.js";
import { nameControls } from "./rows.js";

/** Returns the unsaved texts whose rows no longer exist. `drawn()` is called before the focus is put back. */
export function redraw(list, fresh, drawn) {
  const focused = document.activeElement;
  const unsaved = all(list, "[data-field]").filter(isUnsaved);
  const busy = [...unsaved, focused].map((element) => element.closest("[data-part]"));
  for (const part of new Set(busy.filter(Boolean))) {
    const twin = fresh.querySelector(`[data-part="${part.dataset.part}"]`);
    if (twin && !isTitleOrphaned(part, twin)) keep(part, twin);
  }
  list.replaceChildren(fresh);
  drawn?.();
  if (focused.isConnected) focused.focus({ preventScroll: true });
  return unsaved.filter((field) => !field.isConnected).map((field) => field.value);
}

/** A title belongs to the article that it was typed for. */
const isTitleOrphaned = (part, twin) =>
  part.dataset.article !== twin.dataset.article && isUnsaved(part.querySelector("[data-name]"));

function keep(part, twin) {
  for (const field of all(part, "[data-field]").filter((each) => !isUnsaved(each))) {
    const { value } = twin.querySelector(`[data-field="${field.dataset.field}"]`);
    // The server trims text, which must not take a space from under the cursor.
    if (value.trim() !== field.value.trim()) field.value = field.defaultValue = value;
  }
  const facts = twin.querySelector(".row-facts");
  if (facts) part.querySelector(".row-facts").replaceWith(facts);
  if (part.dataset.step) nameControls(part);
  Object.assign(part.dataset, twin.dataset);
  twin.replaceWith(part);
}
