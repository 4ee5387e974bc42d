// One entry of the Translate screen: a field, or a paragraph of a body.

import { all } from "../arrange/dom.js";
import { isUnsaved } from "../arrange/fields.js";

export const LEFT = '.entry:not([data-state="current"])';

export const fieldOf = (entry) => entry.querySelector("[data-field]");
export const sourceOf = (entry) => entry.querySelector("[data-source]").textContent;
export const entryWith = (id) => document.getElementById(id)?.closest(".entry");

/** The stored text, as far as this page knows. The field may show another, such as a proposal. */
export const seenIn = (field) => field.dataset.seen ?? field.defaultValue;

export function addressOf(entry) {
  const { kind, item, part, paragraph } = entry.dataset;
  return { kind, item, part, paragraph, field: fieldOf(entry).dataset.field };
}

export function type(entry, text) {
  const field = fieldOf(entry);
  field.focus();
  field.value = text;
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Puts `fresh` entries in `list`, but for those with unsaved text. Returns the fields left without a place. */
export function redraw(list, fresh) {
  const focused = document.activeElement;
  const { selectionStart, selectionEnd } = focused;
  const id = list.contains(focused) && focused.closest(".entry")?.dataset.id;
  const top = entryWith(id)?.getBoundingClientRect().top;
  const unsaved = all(list, "[data-field]").filter(isUnsaved);
  list.replaceChildren(fresh);
  for (const field of unsaved) {
    const [entry, kept] = [entryWith(field.id), field.closest(".entry")];
    entry?.replaceWith(kept);
  }
  const field = document.getElementById(id);
  if (field && !field.closest("[hidden]")) {
    field.focus({ preventScroll: true });
    field.setSelectionRange(selectionStart, selectionEnd);
    scrollBy(0, entryWith(id).getBoundingClientRect().top - top);
  }
  return unsaved.filter((each) => !each.isConnected);
}

/** A heading's translation must be a heading too, and its marks need not be typed. */
export function markHeading({ target: field, isComposing }) {
  const entry = field.closest(".paragraph");
  const marks = entry && sourceOf(entry).match(/^#+ /)?.[0];
  if (!marks || isComposing || /^\s*(#|$)/.test(field.value)) return;
  const caret = field.selectionEnd + marks.length;
  field.setRangeText(marks, 0, 0);
  field.setSelectionRange(caret, caret);
}
