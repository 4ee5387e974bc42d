// Marks the rows that need work: their links, their articles or their translations.

import { all } from "./dom.js";

function badge({ label, tone, url }) {
  const look = { className: `badge ${tone}`, textContent: label };
  return Object.assign(document.createElement(url ? "a" : "span"), look, url && { href: url });
}

/** Adds the `former` marks of translations, which alone have no url, for the rows that were not `judged`. */
export function withOtherTranslations(marks, former, judged) {
  const whole = { ...marks };
  for (const [row, own] of Object.entries(former)) {
    if (!judged.includes(row)) whole[row] = [...(marks[row] ?? []), ...own.filter(({ url }) => !url)];
  }
  return whole;
}

/** `marks` holds each row's marks, by its id. Rows that are marked rightly are left alone. */
export function showMarks(root, marks) {
  for (const holder of all(root, "[data-marks]")) {
    const own = marks[holder.closest("[data-id]").dataset.id] ?? [];
    const key = own.map(({ label, url }) => label + url).join();
    if (holder.dataset.marks === key) continue;
    holder.dataset.marks = key;
    holder.replaceChildren(...own.map(badge));
  }
}
