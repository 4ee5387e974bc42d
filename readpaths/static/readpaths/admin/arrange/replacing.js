// Asks which article a step should have instead of its own.

import { nameOf } from "./dom.js";

/** Returns the function that asks it of a step. */
export function enableReplacing(outline) {
  const dialog = outline.querySelector("[data-replace-dialog]");
  let shown;

  dialog?.addEventListener("pick", (event) => {
    // Or it would be added as a step.
    event.stopPropagation();
    dialog.close();
    const { target: picker, detail } = event;
    const { id, article: former } = shown;
    const replace = (data) => outline.replaceArticle(id, { ...data, former }, detail.text ?? detail.title);
    if (detail.text) outline.adding.lookUp(picker, detail.text, replace);
    else replace(detail);
  });

  return (step) => {
    shown = { ...step.dataset };
    dialog.querySelector("[data-subject]").textContent = nameOf(step);
    dialog.querySelector("input").value = "";
    dialog.showModal();
  };
}
