// Tabs, whose choice holds across the site, and links into what a tab or a folded callout hides.

import { enhance, make } from "./enhance.js";

const KEY = "readpaths:tabs";
const REMEMBERED = 50;
const tabsIn = (list) => [...list.children];
const nameOf = (tab) => tab.textContent.trim().toLowerCase();
let count = 0;

/** The names that the reader has chosen, the latest first. */
function choices() {
  try {
    return [...JSON.parse(localStorage.getItem(KEY))];
  } catch {
    return [];
  }
}

function remember(name) {
  try {
    localStorage.setItem(KEY, JSON.stringify([...new Set([name, ...choices()])].slice(0, REMEMBERED)));
  } catch {
    // Storage is blocked, so the choice holds on this page alone.
  }
}

const firstNamed = (list, names) => names.map((name) => tabsIn(list).find((tab) => nameOf(tab) === name)).find(Boolean);

function open(chosen) {
  for (const tab of tabsIn(chosen.parentElement)) {
    Object.assign(tab, { ariaSelected: tab === chosen, tabIndex: tab === chosen ? 0 : -1 });
    document.getElementById(tab.getAttribute("aria-controls")).classList.toggle("closed", tab !== chosen);
  }
}

function choose(tab) {
  const { top } = tab.getBoundingClientRect();
  for (const list of document.querySelectorAll(".prose [role=tablist]")) {
    const namesake = list.contains(tab) ? tab : firstNamed(list, [nameOf(tab)]);
    if (namesake) open(namesake);
  }
  // Tabs further up may have changed their height, and this one should stay under the pointer.
  scrollBy(0, tab.getBoundingClientRect().top - top);
  tab.focus();
  remember(nameOf(tab));
}

function press(event) {
  const tabs = tabsIn(event.currentTarget);
  const [at, forward] = [tabs.indexOf(event.target), event.target.matches(":dir(rtl)") ? -1 : 1];
  const to = { ArrowRight: at + forward, ArrowLeft: at - forward, Home: 0, End: -1 }[event.key];
  if (to === undefined || event.altKey || event.metaKey) return;
  event.preventDefault();
  choose(tabs.at(to % tabs.length));
}

function tabFor(name) {
  const [panel, id] = [name.parentElement, `page-tab-${++count}`];
  const tab = make("button", { type: "button", role: "tab", id, textContent: name.textContent });
  Object.assign(panel, { role: "tabpanel", id: panel.id || `${id}-panel`, tabIndex: 0 });
  tab.setAttribute("aria-controls", panel.id);
  panel.setAttribute("aria-labelledby", id);
  tab.addEventListener("click", () => choose(tab));
  return tab;
}

function reveal(hash) {
  // Unlike decodeURIComponent, this takes a stray "%".
  const target = document.getElementById(new URLSearchParams(`id=${hash.slice(1)}`).get("id"));
  const hiding = () => target?.closest(".tab.closed, .callout:is(details):not([open])");
  if (!hiding()) return;
  for (let part; (part = hiding()); ) {
    if (part.matches("details")) part.open = true;
    else open(document.getElementById(part.getAttribute("aria-labelledby")));
  }
  target.scrollIntoView();
}

enhance(".tabs:has(> .tab > .tab-name:first-child)", (group) => {
  const list = make("div", { role: "tablist" });
  list.append(...[...group.querySelectorAll(":scope > .tab > .tab-name:first-child")].map(tabFor));
  list.addEventListener("keydown", press);
  group.prepend(list);
  open(firstNamed(list, choices()) ?? list.firstChild);
});

reveal(location.hash);
addEventListener("hashchange", () => reveal(location.hash));
// A link to where the address already points changes no hash.
addEventListener("click", ({ target }) => target.closest("a")?.href === location.href && reveal(location.hash));
