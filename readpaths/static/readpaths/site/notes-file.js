// Downloads the reader's notes on a path as one Markdown file.

import { noteOn, notedArticles, watchNotes } from "./notes.js";

const button = document.querySelector("[data-notes-file]");
const plain = (text) => text.trim().replace(/\s+/g, " ").replace(/[\\`*_[\]<>&#~$]/g, "\\$&");
const link = (title, url) => `[${plain(title)}](<${url}>)`;
const section = (heading, entries) => (entries.length ? [`## ${plain(heading)}`, ...entries] : []);

function markdown() {
  const left = new Set(notedArticles());
  const entry = (article, title, url) => `### ${link(title, url)}\n\n${noteOn(article).text.trimEnd()}`;
  const stages = [...document.querySelectorAll(".stage")].flatMap((stage) => {
    // An article that stands twice has one note, which is written at its first place.
    const noted = [...stage.querySelectorAll(".step")].filter((step) => left.delete(step.dataset.article));
    return section(stage.querySelector("h3").textContent, noted.map((step) => {
      const title = step.querySelector("h4 a");
      return entry(step.dataset.article, title.textContent, title.href);
    }));
  });
  const gone = [...left].map((article) => entry(article, noteOn(article).title, noteOn(article).url));
  const title = link(document.querySelector("h1").textContent, location.origin + location.pathname);
  return `${[`# ${title}`, ...stages, ...section(button.dataset.gone, gone)].join("\n\n")}\n`;
}

button.addEventListener("click", () => {
  const file = document.createElement("a");
  file.href = URL.createObjectURL(new Blob([markdown()], { type: "text/markdown;charset=utf-8" }));
  file.download = button.dataset.notesFile;
  file.click();
});

watchNotes(() => (button.disabled = !notedArticles().length));
