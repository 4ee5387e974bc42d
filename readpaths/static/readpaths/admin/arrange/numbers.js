// Derives an outline's numbers and totals from the rows on the screen.

import { all, fill, setText } from "./dom.js";
import { markEnds } from "./moves.js";
import { isOptional } from "./rows.js";

const plurals = new Intl.PluralRules(document.documentElement.lang || undefined);
const stepCounts = JSON.parse(document.getElementById("step-counts").textContent);

export function renumber(outline) {
  const [stages, steps] = [all(outline, "[data-stage]"), all(outline, "[data-step]")];
  const words = outline.dataset;
  stages.forEach((stage, index) => {
    setText(stage.querySelector("[data-number]"), fill(words.stageNumber, { number: index + 1 }));
    const own = all(stage, "[data-step]");
    setText(stage.querySelector("[data-total]"), total(own, words));
    // For the height of a list that is out of sight, and for the look of an empty one.
    stage.querySelector("[data-list]").style.setProperty("--steps", own.length);
    stage.classList.toggle("is-empty", !own.length);
  });
  steps.forEach((step, index) => {
    setText(step.querySelector("[data-number]"), String(index + 1).padStart(2, "0"));
    const { minutes } = step.dataset;
    setText(step.querySelector("[data-time]"), minutes && fill(words.minutes, { minutes }));
    setBadge(step, "optional", isOptional(step) && words.optional);
  });
  markRepeats(steps, words);
  setText(outline.querySelector("[data-path-total]"), steps.length ? total(steps, words) : "");
  markEnds(stages);
  // An empty stage is a place that a step can still move to.
  markEnds(all(outline, '[data-step], .stage.is-empty > [data-list]'));
}

function markRepeats(steps, words) {
  const firsts = new Map();
  steps.forEach((step, index) => {
    const first = firsts.get(step.dataset.article);
    setBadge(step, "repeat", first && fill(words.repeat, { step: first }));
    if (!first) firsts.set(step.dataset.article, index + 1);
  });
}

/** Without a text, the step has no badge of that kind. */
function setBadge(step, kind, text) {
  const badge = step.querySelector(`.${kind}`);
  if (!text) return badge?.remove();
  if (badge) return setText(badge, text);
  const look = { className: `badge ${kind}`, textContent: text };
  step.querySelector(".row-facts").append(Object.assign(document.createElement("span"), look));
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
