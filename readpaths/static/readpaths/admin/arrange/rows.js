// The server sends only what differs between steps, which halves a long outline. This adds the rest.

import { all, fragment, nameOf } from "./dom.js";

const copyOf = (id) => document.getElementById(id).content.cloneNode(true);

export function equip(root) {
  for (const step of all(root, "[data-step]")) {
    const { step: id, optional = "false" } = step.dataset;
    Object.assign(step.dataset, { item: "step", id, part: id, optional });
    step.prepend(copyOf("step-start"));
    step.append(copyOf("step-end"));
    nameControls(step);
  }
  return root;
}

export const rowsFrom = (html) => equip(fragment(html));

/** Tells a screen reader whose tick box and buttons these are. */
export function nameControls(step) {
  const name = nameOf(step);
  for (const control of all(step, "[data-tick], .row-buttons")) control.ariaLabel = name;
}

/** Where a row's requests go, as in "steps/<id>/". */
export const addressOf = (item) => `${item.dataset.item}s/${item.dataset.id}/`;
export const idsOf = (items) => items.map((item) => item.dataset.id).join(" ");
export const isOptional = (step) => step.dataset.optional === "true";
