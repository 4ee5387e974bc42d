// Marks the rows whose translations are missing or outdated.

import { all } from "./dom.js";

const badge = (textContent) => Object.assign(document.createElement("span"), { className: "badge warning", textContent });

/** `marks` holds each row's labels, by its id. Rows that are marked rightly are left alone. */
export function showMarks(root, marks) {
  for (const holder of all(root, "[data-marks]")) {
    const labels = marks[holder.closest("[data-id]").dataset.id] ?? [];
    if (holder.textContent !== labels.join("")) holder.replaceChildren(...labels.map(badge));
  }
}
