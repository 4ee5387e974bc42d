// The reader's own notes on this path's steps. They hang on the ids of path and article, so no move loses one.

const { path } = document.querySelector(":is(.path, step-note)[data-path]").dataset;
const prefix = `readpaths:note:${path}:`;
// What storage has refused, by article. It is still shown and downloaded.
const unsaved = new Map();
const changes = new EventTarget();
const announce = () => changes.dispatchEvent(new Event("change"));

/** The `text` of an article's note, with the `title` and `url` that its step had when it was written. */
export function noteOn(article) {
  if (unsaved.has(article)) return unsaved.get(article);
  try {
    const note = JSON.parse(localStorage.getItem(prefix + article));
    if (note && [note.text, note.title, note.url].every((part) => typeof part === "string")) return note;
  } catch {
    // Blocked or corrupt.
  }
  return { text: "" };
}

/** The ids of the articles that have a note in this path, whether or not they are still in it. */
export function notedArticles() {
  let keys = [];
  try {
    keys = Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    // Blocked.
  }
  const ids = new Set([...keys.map((key) => key.slice(prefix.length)), ...unsaved.keys()]);
  return [...ids].filter((article) => noteOn(article).text.trim());
}

/** Calls `listener` now, and whenever a note may have changed. */
export function watchNotes(listener) {
  changes.addEventListener("change", listener);
  listener();
}

// Each note has a key of its own, so that a tab never writes over one that it is not editing.
function save(article, note) {
  unsaved.set(article, note);
  for (const [id, each] of unsaved) {
    try {
      each.text ? localStorage.setItem(prefix + id, JSON.stringify(each)) : localStorage.removeItem(prefix + id);
      unsaved.delete(id);
    } catch {
      if (!each.text) unsaved.delete(id);
    }
  }
  announce();
}

customElements.define("step-note", class extends HTMLElement {
  connectedCallback() {
    const { noteOn: article, name, url, failed } = this.dataset;
    const field = this.querySelector("textarea");
    const alert = this.querySelector("[role=alert]");
    field.addEventListener("input", () => save(article, { text: field.value, title: name, url: new URL(url, location.href).href }));
    // It takes the height of its text only now, or the page would move as it loads.
    field.addEventListener("focus", () => field.classList.add("grows"));
    watchNotes(() => {
      const { text } = noteOn(article);
      const problem = unsaved.has(article) ? failed : "";
      if (field.value !== text) field.value = text;
      if (alert.textContent !== problem) alert.textContent = problem;
    });
  }
});

// A page that was asleep or in the history has missed what other tabs wrote.
for (const event of ["storage", "pageshow", "focus"]) addEventListener(event, announce);
addEventListener("beforeunload", (event) => unsaved.size && event.preventDefault());
