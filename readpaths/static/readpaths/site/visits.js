// Remembers which articles the reader has seen in a path, to tell which are new.

// A visit lasts until the path has not been opened for this long, so a reload or a read keeps its news.
const PAUSE_MS = 4 * 60 * 60 * 1000;

/** Records this visit, and gives those of `articles` that the path has gained since the last. */
export function recordVisit(path, articles) {
  const key = `readpaths:seen:${path}`;
  let seen = new Set(articles);
  let news = new Set();
  try {
    const last = JSON.parse(localStorage.getItem(key));
    const known = new Set([...last.seen]);
    news = new Set([...(Date.now() - last.at < PAUSE_MS ? last.news : []), ...articles.filter((id) => !known.has(id))]);
    seen = new Set([...known, ...articles]);
  } catch {
    // A first visit, as far as can be told.
  }
  try {
    localStorage.setItem(key, JSON.stringify({ at: Date.now(), seen: [...seen], news: [...news] }));
  } catch {
    // Full or blocked. The same steps are new next time.
  }
  return news;
}
