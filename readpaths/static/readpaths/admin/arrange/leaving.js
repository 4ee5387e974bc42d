// Holds links and forms back until the page's <save-queue> has saved what was typed.

import "./queue.js";

const queue = document.querySelector("save-queue");

async function saveFirst(event, goOn) {
  if (queue.isSaved || event.defaultPrevented) return;
  event.preventDefault();
  await queue.settle();
  // In a task of its own, because a form ignores requestSubmit() while it is being submitted.
  setTimeout(goOn);
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([target], [href^='#'])");
  if (link && !event.ctrlKey && !event.metaKey && !event.shiftKey) saveFirst(event, () => location.assign(link.href));
});

document.addEventListener("submit", (event) => {
  const { target, submitter } = event;
  if (target.method === "dialog") return;
  saveFirst(event, () => queue.isSaved && target.requestSubmit(submitter));
});
