// The ids of the articles that this browser's reader has ticked, and of those that were skipped.

const marks = { read: new Set(), skipped: new Set() };
const listeners = [];
// While storage refuses to be written, this page's own memory is the newer of the two.
let unsaved = false;

function load() {
  if (unsaved) return;
  for (const mark in marks) {
    try {
      marks[mark] = new Set(JSON.parse(localStorage.getItem(`readpaths:${mark}`) ?? "[]").filter(Number.isInteger));
    } catch {
      // Blocked or corrupt. The next tick writes a sound value, if it may.
    }
  }
}

function announce() {
  load();
  for (const listener of listeners) listener(marks.read);
}

function setMark(mark, ids, on) {
  load();
  for (const id of ids) on ? marks[mark].add(id) : marks[mark].delete(id);
  // What is read is never skipped as well.
  for (const id of marks.read) marks.skipped.delete(id);
  try {
    for (const each in marks) localStorage.setItem(`readpaths:${each}`, JSON.stringify([...marks[each]]));
    unsaved = false;
  } catch {
    unsaved = true;
  }
  announce();
}

export const setRead = (ids, read) => setMark("read", ids, read);
export const setSkipped = (ids, skipped) => setMark("skipped", ids, skipped);
export const isDone = (id) => marks.read.has(id) || marks.skipped.has(id);
export const isSkipped = (id) => marks.skipped.has(id) && !marks.read.has(id);

/** Marks steps "read" or "skipped" as the reader's own act on this page, which other scripts may listen for. */
export function choose(mark, ids, on) {
  setMark(mark, ids, on);
  const articles = [...new Set(ids)].filter((id) => marks[mark].has(id));
  if (articles.length) document.dispatchEvent(new CustomEvent("readpaths:progress", { detail: { mark, articles } }));
}

/** Calls `listener` with the ticks now, and whenever they or the skips may have changed. */
export function watch(listener) {
  listeners.push(listener);
  listener(marks.read);
}

/** Fills in a message from the server's catalogue. */
export const fill = (message, values) => message.replace(/%\((\w+)\)[ds]/g, (_, name) => values[name]);

/** In `words` from the catalogue. `times` has each unread step's minutes, or 0 where unknown. */
export function timeLeft(times, words) {
  const total = times.reduce((sum, minutes) => sum + minutes, 0);
  if (!total) return "";
  const parts = { hours: Math.floor(total / 60), minutes: total % 60 };
  const time = Object.keys(parts).filter((unit) => parts[unit]).map((unit) => fill(words[unit], parts)).join(" ");
  return fill(times.includes(0) ? words.leftAtLeast : words.left, { time });
}

export const articleOf = (element) => Number(element.closest("[data-article]").dataset.article);
export const parseIds = (text) => (text.match(/\d+/g) ?? []).map(Number);

load();
addEventListener("storage", announce);
addEventListener("pageshow", announce);
