// Guards a form that is saved by its button: against leaving it, and against an expired login.

import "./arrange/queue.js";
import { get } from "./arrange/request.js";

const form = document.getElementById("item-form");
const queue = document.querySelector("save-queue");
let isCleared = false;
let button = null;

/** The queue holds this up, and says why, for as long as the editor is logged out or offline. */
async function submitIfLoggedIn() {
  await get("?logged_in");
  form.removeAttribute("data-unsaved");
  isCleared = true;
  form.requestSubmit(button);
  isCleared = false;
}

queue.hasUnsavedText = () => form.hasAttribute("data-unsaved");
form.addEventListener("input", () => form.setAttribute("data-unsaved", ""));
form.addEventListener("submit", (event) => {
  if (isCleared) return;
  event.preventDefault();
  button = event.submitter;
  // In a task of its own, because a form ignores requestSubmit() while it is being submitted.
  setTimeout(() => (queue.length ? queue.settle() : queue.add({ run: submitIfLoggedIn, onlyReads: true })));
});
