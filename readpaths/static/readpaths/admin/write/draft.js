// What a form's inputs hold, against what the server is known to have.

import { all, fragment } from "../arrange/dom.js";

export class Draft {
  constructor(form) {
    this.form = form;
    this.seen = JSON.parse(form.elements.seen.value);
    // A form that came back refused holds text that is not stored.
    const isRefused = form.hasAttribute("data-unsaved");
    this.stored = Object.fromEntries(this.keys.map((key) => [key, isRefused ? null : initial(this.input(key))]));
    for (const key of this.keys) this.input(key).dataset.field = "";
  }

  get keys() {
    return Object.keys(this.seen).filter((key) => this.input(key));
  }

  input(key) {
    return this.form.elements.namedItem(key);
  }

  /** A browser gives half a date or number as "", which would erase. This the server refuses. */
  value(key) {
    const { value, validity } = this.input(key);
    return validity.badInput ? "incomplete" : value;
  }

  changes() {
    const entries = this.keys.map((key) => [key, this.value(key)]);
    return Object.fromEntries(entries.filter(([key, value]) => value !== this.stored[key]));
  }

  /** Takes in the answer to `sent`. The editor may have typed on since. */
  absorb(sent, { saved, refused, theirs, problems }) {
    Object.assign(this.seen, saved);
    for (const key in sent) if (!refused.includes(key)) this.stored[key] = sent[key];
    this.theirs = theirs;
    for (const key in theirs) if (this.value(key) === this.stored[key]) this.useTheirs(key);
    for (const key of this.keys) this.#mark(key, problems[key], refused.includes(key));
    this.form.querySelector("language-tabs").markInvalid?.();
  }

  useTheirs(key) {
    const input = this.input(key);
    const { value, seen } = this.theirs[key];
    // A menu may lack a choice that was added since the page loaded.
    if (input.options && ![...input.options].some((option) => option.value === value)) return;
    const { selectionStart, selectionEnd } = input;
    input.value = value;
    if (input === document.activeElement && selectionStart != null) input.setSelectionRange(selectionStart, selectionEnd);
    this.stored[key] = input.value;
    this.seen[key] = seen;
    input.dispatchEvent(new Event("replaced"));
  }

  #mark(key, problem, isRefused) {
    const input = this.input(key);
    const field = input.closest(".field");
    const [shown, fresh] = [field.querySelector("[data-problem]"), fragment(problem ?? "").firstElementChild];
    input.ariaInvalid = problem || isRefused ? "true" : null;
    const notes = [...all(field, ".help"), fresh?.querySelector(".errorlist")].filter(Boolean);
    input.setAttribute("aria-describedby", notes.map((note) => note.id).join(" "));
    // Left alone if it is the same, for it may have the focus, and would be announced again.
    if (shown?.textContent === fresh?.textContent) return;
    shown?.remove();
    if (!fresh) return;
    fresh.querySelector(".errorlist").setAttribute("aria-live", "assertive");
    field.append(fresh);
  }
}

/** What the server rendered. After Back or a reload, a browser may have put in something else. */
function initial(input) {
  if (!input.options) return input.defaultValue;
  return ([...input.options].find((option) => option.defaultSelected) ?? input.options[0])?.value ?? "";
}
