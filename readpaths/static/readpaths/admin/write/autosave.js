// Saves a draft's form while it is being filled in, through the page's <save-queue>.

import { all, fragment, setText } from "../arrange/dom.js";
import "../arrange/leaving.js";
import { post, query } from "../arrange/request.js";
import { Draft } from "./draft.js";

const PAUSE_MS = 900;
const LONGEST_WAIT_MS = 10_000;

const form = document.getElementById("item-form");
const queue = document.querySelector("save-queue");
const draft = new Draft(form);
const isNew = () => "new" in form.dataset;
let timer;
let lastSaved = Date.now();

async function save(sent) {
  const send = Object.keys(sent).length ? post : query;
  lastSaved = Date.now();
  const reply = await send(location.pathname, { ...sent, seen: JSON.stringify(draft.seen), autosave: "" });
  draft.absorb(sent, reply);
  if (reply.message) queue.tell(reply.message);
  if (reply.created) await becomeStored(reply.created);
  if (reply.title) showHeading(reply);
  // Text that was put back while this was on its way looked saved then, and is not.
  if (Object.keys(sent).some((key) => draft.value(key) !== sent[key])) saveAfterPause();
}

function refused(refusal) {
  for (const key in draft.changes()) draft.input(key).ariaInvalid = "true";
  queue.tell(refusal.message);
}

function saveNow() {
  clearTimeout(timer);
  let sent;
  // A save reads the form when its turn comes, so one that is waiting will do.
  if (queue.length > 1) queue.querySelector("[data-retry]").click();
  else queue.add({ run: () => save((sent ??= draft.changes())), refused, onlyReads: true });
}

function saveChanges() {
  if (queue.hasUnsavedText() || form.querySelector("[aria-invalid]")) saveNow();
}

function saveSoon({ target }) {
  // The slug is made from the first title that is saved, which should be a whole one.
  if (isNew() && target.name.startsWith("title-")) return;
  if (!queue.length && Date.now() - lastSaved > LONGEST_WAIT_MS) saveChanges();
  else saveAfterPause();
  showState();
}

function saveAfterPause() {
  clearTimeout(timer);
  timer = setTimeout(saveChanges, PAUSE_MS);
}

function showState() {
  document.querySelector(".draft-state").hidden = false;
  queue.showState();
}

function showHeading({ title, status }) {
  setText(document.querySelector("h1"), title);
  document.title = `${title} · Readpaths`;
  document.querySelector("[data-status]")?.replaceWith(fragment(status));
}

/** Brings in what only a stored item's page has, and leaves the inputs as they are. */
async function becomeStored(url) {
  delete form.dataset.new;
  history.replaceState(null, "", url);
  form.querySelector("[name=source_language] [value='']")?.remove();
  const html = await fetch(url).then((response) => response.text(), () => "");
  const page = new DOMParser().parseFromString(html, "text/html");
  if (!page.getElementById(form.id)) return;
  await Promise.all(all(page, "script[type=module]").map((script) => import(script.getAttribute("src"))));
  for (const part of [".page-header", ".tab-bar", "[data-panels]", "[data-rare]"]) {
    document.querySelector(part).replaceWith(page.querySelector(part));
  }
  takeOverHeader();
}

function takeOverHeader() {
  if (isNew()) return;
  document.querySelector("[data-save]").hidden = true;
  showState();
}

function settleClash({ name, value }) {
  const [key, theirs] = value.split(":");
  if (name === "keep_mine") draft.seen[key] = theirs;
  else draft.useTheirs(key);
  draft.input(key).focus();
}

queue.flushText = saveChanges;
queue.hasUnsavedText = () => Object.keys(draft.changes()).length > 0;
takeOverHeader();
form.removeAttribute("data-unsaved");
if (form.querySelector("[data-problem]")) saveNow();
// On a slow connection, the editor may have begun before this script arrived.
else for (const key in draft.changes()) saveSoon({ target: draft.input(key) });

form.addEventListener("input", saveSoon);
// A date changes with every key, and is incomplete between two of them.
form.addEventListener("change", ({ target }) => target.validity.badInput || saveChanges());
// Deleting the last part of a date fires neither of those.
form.addEventListener("keyup", (event) => event.target.matches("[type=date]:valid") && saveSoon(event));
// Django's search box for long lists tells only jQuery.
window.django?.jQuery?.(form).on("select2:select select2:clear", () => setTimeout(saveChanges));
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.submitter?.closest(".clash")) settleClash(event.submitter);
  saveNow();
  showState();
});
// Coming back shows what others have changed, and tries again after a login in another tab.
addEventListener("focus", () => (isNew() ? queue.length && saveChanges() : saveNow()));
document.addEventListener("visibilitychange", () => document.hidden && !isNew() && saveChanges());
document.addEventListener("keydown", (event) => {
  if (!(event.ctrlKey || event.metaKey) || event.key !== "s") return;
  event.preventDefault();
  form.requestSubmit();
});
