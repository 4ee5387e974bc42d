// Gives each step of the path's page its note, Skip and label, and each stage its Skip.
// They are built here since the server would pay for every copy. The stylesheet has kept their room.

import "./notes-file.js";
import { noteOn, watchNotes } from "./notes.js";
import { articleOf, isDone, isSkipped, watch } from "./ticks.js";
import { recordVisit } from "./visits.js";

const template = document.querySelector("#step-tools");
const copy = (selector) => template.content.querySelector(selector).cloneNode(true);
const stepsIn = (part) => [...part.querySelectorAll(".step")];
const news = recordVisit(document.querySelector(".path").dataset.path, stepsIn(document).map(articleOf));
const isNews = (id) => news.has(id) && !isDone(id);
const words = template.dataset;

/** A note starts folded, and its field is made when it is first opened. */
function offerNote(button, step, title) {
  const { article } = step.dataset;
  const label = button.title;
  let note;
  button.ariaLabel = `${label}: ${title.textContent}`;
  button.addEventListener("click", ({ detail }) => {
    // A double click opens it too.
    const open = detail > 1 || button.ariaExpanded === "false";
    if (!note) {
      note = copy("step-note");
      Object.assign(note.dataset, { noteOn: article, name: title.textContent, url: title.href });
      note.querySelector("textarea").ariaLabel = button.ariaLabel;
      title.closest(".step-card").append(note);
    }
    note.hidden = !open;
    button.ariaExpanded = open;
    if (open) note.querySelector("textarea").focus();
  });
  let shown;
  watchNotes(() => {
    const text = noteOn(article).text.trim();
    // Every step hears every keystroke.
    if (text === shown) return;
    shown = text;
    button.classList.toggle("has-note", Boolean(text));
    // Screen readers say it too, and so tell a step that has a note.
    button.title = text.slice(0, 200) || label;
  });
}

for (const step of stepsIn(document)) {
  const title = step.querySelector("h4 a");
  const [tools, label] = [copy(".step-tools"), copy(".step-label")];
  const id = articleOf(step);
  tools.querySelector("skip-button").dataset.name = title.textContent;
  offerNote(tools.querySelector(".note-button"), step, title);
  step.querySelector(".tick")?.after(tools);
  title.closest(".step-card").prepend(label);
  watch(() => {
    step.classList.toggle("is-new", isNews(id));
    label.textContent = isSkipped(id) ? words.skipped : isNews(id) ? words.new : "";
  });
}

for (const stage of document.querySelectorAll(".stage")) {
  const [skip, label] = [copy(".stage-skip"), copy(".step-label")];
  const ids = stepsIn(stage).map(articleOf);
  skip.dataset.name = stage.querySelector("h3").textContent;
  stage.querySelector(".steps").before(skip);
  document.querySelector(`.stage-list [href="#${stage.id}"] .scripted`)?.append(label);
  watch(() => (label.textContent = ids.some(isNews) ? words.new : ""));
}
