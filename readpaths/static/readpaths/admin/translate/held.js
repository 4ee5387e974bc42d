// Text that readers would see at once is held until the translator saves it. Meanwhile this
// browser keeps it, through a reload or a crash.

import { all } from "../arrange/dom.js";
import { isUnsaved } from "../arrange/fields.js";

const nameOf = (field) => `readpaths:translation:${field.dataset.held}:${field.lang}:${field.id}`;

/** `facts` are handed back by `restore`. */
export function keep(field, facts) {
  if (!("held" in field.dataset)) return;
  field.closest(".entry").toggleAttribute("data-unsaved", isUnsaved(field));
  try {
    if (isUnsaved(field)) localStorage.setItem(nameOf(field), JSON.stringify({ text: field.value, ...facts }));
    else localStorage.removeItem(nameOf(field));
  } catch {
    // Storage is full or forbidden. The page still warns before it is left.
  }
}

/** Puts back what was typed and never saved, and calls `restored(field, facts)` for each. */
export function restore(root, restored) {
  for (const field of all(root, "[data-held]")) {
    const kept = read(field);
    if (!kept) continue;
    field.value = kept.text;
    restored(field, kept);
  }
}

function read(field) {
  try {
    return JSON.parse(localStorage.getItem(nameOf(field)));
  } catch {
    return null;
  }
}
