// Reports how far the reader gets in a path: each fact once, and nothing about who they are.

import { isDone, parseIds } from "./ticks.js";

const page = document.querySelector("[data-counting]").dataset;
const KEY = `readpaths:counted:${page.counting}`;
const FACTS_IN_A_REPORT = 100;
const LINKS_AWAY = ".step:has(.host) h4 a, a.host";
const steps = (page.steps.match(/\S+/g) ?? []).map((step) => {
  const [number, article, id] = step.split(":");
  return { number, article: Number(article), id };
});

/** Remembers `facts`, and returns those that are new. A browser that cannot remember reports nothing. */
function remember(facts) {
  try {
    const known = new Set(localStorage.getItem(KEY)?.split(","));
    const news = facts.filter((fact) => !known.has(fact));
    if (news.length) localStorage.setItem(KEY, [...known, ...news].join());
    return news;
  } catch {
    return [];
  }
}

async function report(facts) {
  if (navigator.globalPrivacyControl || !navigator.onLine) return;
  const news = remember(["started", ...facts]);
  // One at a time, as a browser keeps only 64 KB of requests alive.
  while (news.length) {
    const body = JSON.stringify({ path: Number(page.counting), language: page.language, facts: news.splice(0, FACTS_IN_A_REPORT) });
    // Never sent again: one that seems to have failed may have been counted.
    await fetch("/count", { method: "POST", body, keepalive: true, credentials: "omit", referrerPolicy: "no-referrer" })
      .then((response) => response.text())
      .catch(() => {});
  }
}

/** The step that `element` is in on the path's page, or the one that a step's page shows. */
function reportOpened(element) {
  const number = element?.closest(".step")?.id.replace("step-", "") ?? document.querySelector("[data-place]:not(.elsewhere)")?.dataset.place;
  const step = steps.find((each) => each.number === number) ?? steps[0];
  report([`opened ${step.id}`]);
}

function openIfSeen() {
  const tell = async () => {
    if (document.hidden) return;
    reportOpened();
    // Storage takes a moment to reach other tabs.
    await new Promise((resolve) => setTimeout(resolve, 100));
  };
  // Tabs that load together take turns.
  navigator.locks ? navigator.locks.request(KEY, tell).catch(() => {}) : tell();
}

if ("hosted" in page) {
  openIfSeen();
  for (const type of ["visibilitychange", "popstate"]) addEventListener(type, openIfSeen);
}

for (const type of ["click", "auxclick"]) {
  addEventListener(type, ({ target, button }) => button < 2 && target.closest?.(LINKS_AWAY) && reportOpened(target));
}

document.addEventListener("readpaths:progress", ({ detail: { mark, articles } }) => {
  const facts = steps.filter(({ article }) => articles.includes(article)).map(({ id }) => `${mark} ${id}`);
  if (facts.length) report(parseIds(page.toFinish).every(isDone) ? ["finished", ...facts] : facts);
});
