// The comments of someone who holds a share link. The server draws the threads.

import { finderIn, highlight, quoteOf, selectionIn, wholeOf } from "./passages.js";

const PATIENCE_MS = 30_000;
const NAME = "readpaths:guest";
const OPTION_LENGTH = 60;

const panel = document.querySelector("guest-comments");
const part = (selector) => panel.querySelector(selector);
const [sheet, opener, quoter] = ["#guest-panel", "[data-open]", "[data-quote]"].map(part);
const [form, list, places] = ["form", "[data-threads]", "select"].map(part);
const nameBox = form.elements.name;
const body = document.querySelector("main .body");
const quotable = body ?? document.querySelector("main .path");

// By option, the passage that it stands for, and the paragraph if it is a whole one.
const [quotes, blocks] = [new Map(), new Map()];
// By the id of a stage or step, its button.
const buttons = new Map();
// By thread, where its passage is.
const ranges = new Map();
let selectedPassage = null;
let cameFrom = opener;
let drawn = "";
let latestRequest = 0;

// A browser may refuse storage. What is typed then lasts as long as the page.
function recall(storage, key) {
  try {
    return JSON.parse(window[storage].getItem(key));
  } catch {
    return null;
  }
}

function remember(storage, key, value) {
  try {
    window[storage].setItem(key, JSON.stringify(value));
  } catch {}
}

// The new comment is kept by page, and replies by thread, as they show on every page.
const pageKey = `${NAME}:${panel.dataset.link}:${location.pathname.split("/").slice(3)}`;
const repliesKey = `${NAME}:${panel.dataset.link}`;
const replies = recall("sessionStorage", repliesKey) ?? {};

function keepTyping() {
  remember("localStorage", NAME, nameBox.value);
  remember("sessionStorage", pageKey, { text: form.elements.text.value, place: chosenPlace() });
  remember("sessionStorage", repliesKey, replies);
}

// What the comment is on

const chosenPlace = () => quotes.get(places.selectedOptions[0]) ?? { part: places.value };

function addOption(place) {
  const words = [...place.quote];
  const option = new Option(`“${words.slice(0, OPTION_LENGTH).join("")}${words[OPTION_LENGTH] ? "…" : ""}”`, "passage");
  quotes.set(option, place);
  places.add(option);
  return option;
}

function choose(place) {
  selectedPassage?.remove();
  selectedPassage = place.quote ? addOption(place) : null;
  // A step that has been removed since must not turn into another in silence.
  const option = selectedPassage ?? [...places.options].find((each) => each.value === place.part);
  places.selectedIndex = option?.index ?? -1;
  showQuote();
}

function showQuote() {
  const quote = form.querySelector("blockquote");
  quote.textContent = chosenPlace().quote ?? "";
  quote.hidden = !quote.textContent;
}

// The keyboard's way to a passage, since selecting text takes caret browsing.
function offerParagraphs() {
  for (const block of body?.querySelectorAll("h2, h3, h4, p, li:not(:has(p, li)), pre") ?? []) {
    if (block.textContent.trim()) {
      // Its surroundings are read only if it is chosen, or a long article would open slowly.
      const option = addOption({ quote: block.textContent.replace(/\s+/g, " ").trim() });
      blocks.set(option, block);
    }
  }
}

function addButtons() {
  for (const option of places.querySelectorAll("[data-anchor]")) {
    const button = Object.assign(document.createElement("button"), { type: "button", className: "comment-here" });
    button.append(panel.dataset.comment, document.createElement("span"));
    button.ariaLabel = `${panel.dataset.comment}: ${option.text}`;
    button.addEventListener("click", () => {
      begin({ part: option.value }, button);
      const thread = list.querySelector(`[data-part="${option.value}"]:not(.is-resolved)`);
      if (thread) reveal(thread);
    });
    const home = document.getElementById(option.dataset.anchor);
    (home.querySelector(":scope > .step-card > .step-top") ?? home).prepend(button);
    buttons.set(option.value, button);
  }
}

function offerSelection() {
  const range = selectionIn(quotable);
  quoter.hidden = !range;
  if (!range) return;
  const end = [...range.getClientRects()].findLast((box) => box.width) ?? range.getBoundingClientRect();
  const widest = document.documentElement.clientWidth - quoter.offsetWidth - 8;
  quoter.style.left = `${scrollX + Math.max(8, Math.min(end.right - quoter.offsetWidth / 2, widest))}px`;
  quoter.style.top = `${scrollY + end.bottom + 8}px`;
}

function quoteSelection() {
  const range = selectionIn(quotable);
  if (!range) return false;
  const start = range.startContainer;
  const block = start.closest ? start : start.parentElement;
  const anchor = block.closest(".path :is(.step, .stage)");
  const home = anchor && places.querySelector(`[data-anchor="${anchor.id}"]`);
  const place = { part: home?.value ?? "", ...quoteOf(range, quotable) };
  getSelection().removeAllRanges();
  begin(place, opener);
  highlight("quoted", [range]);
  block.scrollIntoView({ block: "nearest" });
  return true;
}

// The panel

function open(from) {
  cameFrom = from;
  if (sheet.hidden) refresh();
  sheet.hidden = false;
  opener.ariaExpanded = "true";
}

function close() {
  sheet.hidden = true;
  opener.ariaExpanded = "false";
  highlight("quoted", []);
  cameFrom.focus();
}

function begin(place, from) {
  open(from);
  if (place) choose(place);
  highlight("quoted", []);
  keepTyping();
  sheet.scrollTop = 0;
  (nameBox.value ? form.elements.text : nameBox).focus();
  if (from !== opener) from.scrollIntoView({ block: "nearest" });
}

function reveal(thread) {
  list.querySelector(".is-current")?.classList.remove("is-current");
  thread?.classList.add("is-current");
  thread?.focus({ preventScroll: true });
  thread?.scrollIntoView({ block: "nearest" });
}

function openThreadAt({ clientX: x, clientY: y }) {
  const isHit = (box) => box.left <= x && x <= box.right && box.top <= y && y <= box.bottom;
  const [thread] = [...ranges].find(([, range]) => [...range.getClientRects()].some(isHit)) ?? [];
  if (!thread || !getSelection().isCollapsed) return;
  open(opener);
  reveal(thread);
}

function draw(html) {
  if (html === drawn) return;
  const typing = list.contains(document.activeElement) && document.activeElement;
  const current = list.querySelector(".is-current")?.dataset.thread;
  // The forms stay as they are, with their text, their caret and any request under way.
  const forms = new Map([...list.querySelectorAll("form")].map((each) => [each.dataset.draft, each]));
  list.innerHTML = drawn = html;
  for (const fresh of list.querySelectorAll("form")) {
    fresh.elements.text.value = replies[fresh.dataset.draft] ?? "";
    if (forms.has(fresh.dataset.draft)) fresh.replaceWith(forms.get(fresh.dataset.draft));
  }
  threadWith(current)?.classList.add("is-current");
  if (typing) (typing.isConnected ? typing : threadWith(typing.closest(".thread").dataset.thread))?.focus();
  rescueReplies();
  for (const time of list.querySelectorAll("time")) {
    const options = { day: "numeric", month: "short", hour: "numeric", minute: "2-digit" };
    time.textContent = new Date(time.dateTime).toLocaleString(document.documentElement.lang, options);
  }
  markPage([...list.querySelectorAll(".thread:not(.is-resolved)")]);
}

const threadWith = (id) => list.querySelector(`[data-thread="${id}"]`);

// The text of a reply whose thread has been deleted moves to the box for a new comment.
function rescueReplies() {
  for (const id of Object.keys(replies).filter((each) => !threadWith(each))) {
    form.elements.text.value = [form.elements.text.value, replies[id]].filter(Boolean).join("\n\n");
    delete replies[id];
    keepTyping();
  }
}

function markPage(threads) {
  part("[data-count]").textContent = threads.length || "";
  for (const [id, button] of buttons) {
    button.lastChild.textContent = threads.filter((each) => each.dataset.part === id).length || "";
  }
  const quoting = threads.filter((each) => each.dataset.words);
  const find = body && quoting.length && finderIn(body);
  ranges.clear();
  for (const thread of find ? quoting : []) {
    const range = find(thread.dataset.words, Number(thread.dataset.earlier));
    if (range) ranges.set(thread, range);
  }
  highlight("commented", ranges.values());
}

// The server

async function ask(fields) {
  const request = ++latestRequest;
  const options = fields && { method: "POST", body: new URLSearchParams(fields) };
  try {
    const response = await fetch("comments/", { ...options, signal: AbortSignal.timeout(PATIENCE_MS) });
    const answer = await response.json();
    // An older list must not take the place of a newer one.
    return { ...answer, isLatest: request === latestRequest };
  } catch {
    return { error: panel.dataset.failed };
  }
}

async function refresh() {
  const answer = await ask();
  if (!answer.error && answer.isLatest) draw(answer.html);
}

async function send(sending) {
  if (sending.ariaBusy || !nameBox.reportValidity()) return;
  const [box, fault] = [sending.elements.text, sending.querySelector("[role=alert]")];
  const fields = { ...Object.fromEntries(new FormData(sending)), name: nameBox.value };
  if (sending === form && places.selectedIndex < 0) return places.focus();
  sending.ariaBusy = "true";
  box.readOnly = true;
  fault.textContent = part("[role=status]").textContent = "";
  const answer = await ask(sending === form ? { ...fields, ...chosenPlace() } : fields);
  sending.ariaBusy = null;
  box.readOnly = false;
  if (answer.error) {
    fault.textContent = answer.error;
    return fault.scrollIntoView({ block: "nearest" });
  }
  box.value = "";
  delete replies[sending.dataset.draft];
  if (sending === form && chosenPlace().quote) choose({ part: places.options[0].value });
  keepTyping();
  highlight("quoted", []);
  part("[role=status]").textContent = panel.dataset.sent;
  draw(answer.html);
  reveal(threadWith(answer.thread));
  if (!answer.isLatest) refresh();
}

opener.addEventListener("click", () => quoteSelection() || begin(null, opener));
quoter.addEventListener("click", quoteSelection);
// Or pressing a button would clear the selection first.
for (const each of [opener, quoter]) each.addEventListener("mousedown", (event) => event.preventDefault());
part("[data-close]").addEventListener("click", close);
body?.addEventListener("click", openThreadAt);
document.addEventListener("selectionchange", offerSelection);
document.addEventListener("visibilitychange", () => document.hidden || refresh());
addEventListener("online", refresh);

places.addEventListener("change", () => {
  const block = blocks.get(places.selectedOptions[0]);
  if (block) quotes.set(places.selectedOptions[0], { part: "", ...quoteOf(wholeOf(block), body) });
  block?.scrollIntoView({ block: "nearest" });
  highlight("quoted", block ? [wholeOf(block)] : []);
  showQuote();
  keepTyping();
});
sheet.addEventListener("input", ({ target }) => {
  if (list.contains(target)) replies[target.form.dataset.draft] = target.value;
  keepTyping();
});
sheet.addEventListener("submit", (event) => {
  event.preventDefault();
  send(event.target);
});
sheet.addEventListener("keydown", (event) => {
  if (event.isComposing) return;
  if (event.key === "Escape") close();
  if (event.key === "Enter" && (event.ctrlKey || event.metaKey)) event.target.form?.requestSubmit();
});

addButtons();
offerParagraphs();
nameBox.value = recall("localStorage", NAME) ?? "";
const unsent = recall("sessionStorage", pageKey);
if (unsent?.text) {
  form.elements.text.value = unsent.text;
  choose(unsent.place);
}
if (unsent?.text || Object.values(replies).some(Boolean)) open(opener);
else refresh();
panel.classList.add("is-ready");
