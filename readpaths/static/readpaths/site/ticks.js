// The ids of the articles that this browser's reader has ticked.

const KEY = "readpaths:read";
const listeners = [];
let ticks = new Set();
// While storage refuses to be written, this page's own memory is the newer of the two.
let unsaved = false;

function load() {
  if (unsaved) return;
  try {
    ticks = new Set(JSON.parse(localStorage.getItem(KEY) ?? "[]").filter(Number.isInteger));
  } catch {
    // Blocked or corrupt. The next tick writes a sound value, if it may.
  }
}

function announce() {
  load();
  for (const listener of listeners) listener(ticks);
}

export function setRead(ids, read) {
  load();
  for (const id of ids) read ? ticks.add(id) : ticks.delete(id);
  try {
    localStorage.setItem(KEY, JSON.stringify([...ticks]));
    unsaved = false;
  } catch {
    unsaved = true;
  }
  announce();
}

/** Calls `listener` with the ticks now, and whenever they may have changed. */
export function watch(listener) {
  listeners.push(listener);
  listener(ticks);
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

export const parseIds = (text) => (text.match(/\d+/g) ?? []).map(Number);

load();
addEventListener("storage", announce);
addEventListener("pageshow", announce);
