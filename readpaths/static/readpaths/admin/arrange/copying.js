// Asks which other path some steps should be copied or moved to.

import { ask } from "./dom.js";
import { get } from "./request.js";

const PAUSE_MS = 150;

/** Gives `{path, stage, move}`, or null if the editor thinks better of it. */
export async function askForTarget(outline, subject) {
  const dialog = outline.querySelector("[data-copy-dialog]");
  const { q, path, stage } = dialog.querySelector("form").elements;
  let [paths, turns, timer] = [[], 0];

  function offerStages() {
    const stages = paths[path.selectedIndex]?.stages ?? [];
    stage.replaceChildren(...stages.map(option));
    stage.selectedIndex = stages.length - 1;
    stage.disabled = !stages.length;
  }

  function offer(found, problem = "") {
    paths = found;
    path.replaceChildren(...paths.map(option));
    dialog.querySelector("[role=status]").textContent = problem;
    offerStages();
  }

  async function search(turn) {
    const reply = await get(outline.url("targets/", { q: q.value })).catch(() => null);
    if (turn !== turns) return;
    if (reply) offer(reply.paths, reply.paths.length ? "" : dialog.dataset.none);
    else offer([], dialog.dataset.failed);
  }

  // Emptied meanwhile, so that a quick Enter cannot choose a match of the words before.
  q.oninput = () => {
    clearTimeout(timer);
    offer([]);
    timer = setTimeout(search, PAUSE_MS, ++turns);
  };
  path.onchange = offerStages;
  dialog.querySelector("[data-subject]").textContent = subject;
  q.value = "";
  q.oninput();
  await ask(dialog);
  turns++;
  return dialog.returnValue ? { path: path.value, stage: stage.value, move: dialog.returnValue === "move" } : null;
}

const option = ({ title, id }) => new Option(title, id);
