// Derives an outline's numbers and totals from the rows on the screen.

import { all, fill, setText } from "./dom.js";
import { markEnds } from "./moves.js";

const plurals = new Intl.PluralRules(document.documentElement.lang || undefined);
const stepCounts = JSON.parse(document.getElementById("step-counts").textContent);

export function renumber(outline) {
  const [stages, steps] = [all(outline, "[data-stage]"), all(outline, "[data-step]")];
  const words = outline.dataset;
  stages.forEach((stage, index) => {
    setText(stage.querySelector("[data-number]"), fill(words.stageNumber, { number: index + 1 }));
    setText(stage.querySelector("[data-total]"), total(all(stage, "[data-step]"), words));
  });
  steps.forEach((step, index) => {
    setText(step.querySelector("[data-number]"), String(index + 1).padStart(2, "0"));
  });
  markRepeats(steps, words);
  setText(outline.querySelector("[data-path-total]"), steps.length ? total(steps, words) : "");
  markEnds(stages);
  // An empty stage is a place that a step can still move to.
  markEnds(all(outline, '[data-step], [data-list="step"]:not(:has([data-step]))'));
}

function markRepeats(steps, words) {
  const firsts = new Map();
  steps.forEach((step, index) => {
    const first = firsts.get(step.dataset.article);
    const badge = step.querySelector(".repeat");
    if (first) return setText(badge ?? addRepeatBadge(step), fill(words.repeat, { step: first }));
    firsts.set(step.dataset.article, index + 1);
    badge?.remove();
  });
}

function addRepeatBadge(step) {
  const badge = Object.assign(document.createElement("span"), { className: "badge repeat" });
  return step.querySelector(".row-facts").appendChild(badge);
}

export function countSteps(count) {
  const isAlike = (sample) => plurals.select(sample) === plurals.select(count);
  return fill(stepCounts[Object.keys(stepCounts).findLast(isAlike) ?? 100], { count });
}

function total(steps, words) {
  const known = steps.map((step) => Number(step.dataset.minutes)).filter(Boolean);
  const minutes = known.reduce((sum, each) => sum + each, 0);
  const time = fill(known.length < steps.length ? words.atLeast : words.minutes, { minutes });
  return minutes ? `${countSteps(steps.length)} · ${time}` : countSteps(steps.length);
}
