// What <comment-threads> knows of the screen that it stands on. Each screen has:
//   mark(counts)  shows the counts of open threads
//   reveal(card)  leads to a thread's place, and tells whether that is still there
//   saved()       ends once the server has what is on the screen, or cannot get it
//   whole()       the place of a comment on the whole item
// and calls `open(target)` to begin a comment, and `changed()` when threads may have new places.

import { all, fill, nameOf, setText } from "../arrange/dom.js";
import { flash } from "../arrange/moves.js";
import { query } from "../arrange/request.js";

const PAUSE_MS = 1000;
// More than the server keeps, so that it is the server that cuts, and between two characters.
const CONTEXT = 400;

export function inOutline(outline, { open, changed, words }) {
  let counts = {};
  const rowsOf = ({ dataset }) => [dataset.step ?? dataset.stage, dataset.article];

  function begin(item, isWriting) {
    const subject = nameOf(item);
    open({ subject, rows: rowsOf(item), place: { part: item.dataset.id, language: outline.dataset.language } }, isWriting);
  }

  function mark(fresh = counts) {
    counts = fresh;
    const marked = new Set(all(outline, ".comment-marker").map((marker) => marker.closest("[data-item]")));
    const items = Object.keys(counts).length ? all(outline, "[data-stage], [data-step]") : marked;
    for (const item of items) {
      const count = rowsOf(item).reduce((sum, row) => sum + (counts[row] ?? 0), 0);
      if (count || marked.has(item)) markRow(item, count);
    }
  }

  function markRow(item, count) {
    const text = item.querySelector(".row-text");
    let marker = text.parentElement.querySelector(".comment-marker");
    if (!count) return marker?.remove();
    if (!marker) text.after((marker = Object.assign(document.createElement("button"), { type: "button", className: "comment-marker" })));
    setText(marker, count);
    marker.ariaLabel = marker.title = fill(words.counted, { count });
  }

  function reveal(card) {
    const item = outline.querySelector(`[data-id="${card.dataset.partId}"]`);
    if (!item) return false;
    outline.view?.reveal(item);
    showHigh(item.querySelector(".row-text"));
    flash(item);
    return true;
  }

  outline.addEventListener("comment-wanted", ({ target }) => begin(target, true));
  outline.addEventListener("click", ({ target }) => target.matches(".comment-marker") && begin(target.closest("[data-item]"), false));
  outline.addEventListener("outline-changed", () => {
    mark();
    changed();
  });
  // A row's id is known from the start, so nothing here need wait for the outline's queue.
  return { mark, reveal, saved() {}, whole: () => ({ language: outline.dataset.language }) };
}

export function inEditor(form, { open, changed, template }) {
  const bodyIn = (language) => form.elements.namedItem(`body-${language}`);
  let timer;

  for (const area of template ? all(form, 'markdown-editor > textarea[name^="body-"]') : []) {
    const button = template.content.firstElementChild.cloneNode(true);
    area.parentElement.querySelector("[data-switch]").before(button);
    // Or the press would end a selection in the preview.
    button.addEventListener("mousedown", (event) => event.preventDefault());
    button.addEventListener("click", () => {
      const passage = selectedIn(area.parentElement.querySelector("[data-preview]")) ?? selectedInSource(area);
      open(passage.quote.trim() ? { place: { language: area.lang, ...passage } } : null, true);
    });
  }
  form.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(changed, PAUSE_MS);
  });

  async function reveal(card) {
    const area = bodyIn(card.dataset.language);
    if (!area) return false;
    const [text, focused] = [area.value, document.activeElement];
    const { span } = await query(`${card.dataset.url}passage/`, { text });
    // The editor has gone on meanwhile, and their next key would replace the passage.
    if (area.value !== text || document.activeElement !== focused) return true;
    if (span) select(area, ...span.map((at) => [...text].slice(0, at).join("").length));
    return Boolean(span);
  }

  async function saved() {
    if (!form.querySelector("[aria-invalid]")) await document.querySelector("save-queue").settle?.();
  }

  const whole = () => ({ language: form.querySelector("language-tabs > section:not([hidden])").dataset.language });
  return { mark() {}, reveal, saved, whole };
}

/** It shows only what has a text to translate, so a thread's place is shown on the item's first tab. */
export function inTranslation(language) {
  async function reveal(card) {
    await document.querySelector("save-queue").settle();
    location.assign(card.dataset.address);
    return true;
  }

  return { mark() {}, reveal, saved() {}, whole: () => ({ language }) };
}

const passageOf = (before, quote, after) => ({ before: before.slice(-CONTEXT), quote, after: after.slice(0, CONTEXT) });

function selectedInSource({ value, selectionStart: start, selectionEnd: end }) {
  return passageOf(value.slice(0, start), value.slice(start, end), value.slice(end));
}

function selectedIn(preview) {
  const selection = getSelection();
  if (selection.isCollapsed || !preview.contains(selection.anchorNode)) return null;
  // Three clicks on the last paragraph select a little beyond it.
  const chosen = selection.getRangeAt(0).cloneRange();
  const [before, after] = [new Range(), new Range()];
  for (const range of [before, after]) range.selectNodeContents(preview);
  if (!preview.contains(chosen.startContainer)) chosen.setStart(preview, 0);
  if (!preview.contains(chosen.endContainer)) chosen.setEnd(preview, preview.childNodes.length);
  before.setEnd(chosen.startContainer, chosen.startOffset);
  after.setStart(chosen.endContainer, chosen.endOffset);
  return passageOf(`${before}`, `${chosen}`, `${after}`);
}

function select(area, start, end) {
  document.getElementById(`${area.closest("section").id}-tab`)?.click();
  area.parentElement.querySelector('[data-switch][aria-pressed="true"]')?.click();
  area.focus({ preventScroll: true });
  area.setSelectionRange(start, end);
  const depth = heightOf(area, area.value.slice(0, start));
  area.scrollTop = depth - area.clientHeight / 3;
  showHigh(area, depth - area.scrollTop);
}

/** A textarea does not say where its selection is, so an unseen twin is filled up to there. */
function heightOf(area, value) {
  const twin = Object.assign(area.cloneNode(), { id: "", name: "", value });
  const box = { position: "absolute", visibility: "hidden", overflow: "hidden", width: `${area.clientWidth}px`, height: 0, minHeight: 0 };
  Object.assign(twin.style, box);
  area.after(twin);
  const { scrollHeight } = twin;
  twin.remove();
  return scrollHeight;
}

/** In the upper part of the window, since on a phone the panel covers the lower. */
function showHigh(element, depth = 0) {
  // First, as the rows of a long outline have guessed heights until they are in sight.
  element.scrollIntoView({ block: "nearest" });
  scrollBy(0, element.getBoundingClientRect().top + depth - innerHeight / 3);
}
