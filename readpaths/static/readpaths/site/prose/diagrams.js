// Shows each diagram as an image, in which nothing can run. One that cannot be drawn stays source.

import { announce, enhance, make, words } from "./enhance.js";
import { draw } from "./mermaid.js";

const AMBER = "#e59a0b";
const KEPT = 100;
// The editor's preview asks for the same diagrams again at each pause in typing.
const drawn = new Map();

const mix = (colour, ground, percent) => `color-mix(in srgb, ${colour} ${percent}%, ${ground})`;

function theme(accent, background, ink, darkMode) {
  const tint = mix(accent, background, 12);
  const themeVariables = {
    darkMode, background, fontSize: "15px", strokeWidth: 1.25, dropShadow: "none", useGradient: false,
    primaryColor: tint, mainBkg: tint, actorBkg: tint, edgeLabelBackground: background,
    primaryBorderColor: accent, nodeBorder: accent, actorBorder: accent, lineColor: mix(ink, background, 70),
    clusterBkg: mix(ink, background, 4), clusterBorder: mix(ink, background, 25),
    noteBkgColor: mix(AMBER, background, 15), noteBorderColor: AMBER, noteTextColor: ink,
    // Or each box would take another colour of the rainbow.
    bkgColorArray: [], borderColorArray: [],
  };
  // Squeezed to a phone's width, the dates of a Gantt chart would run into each other.
  return { theme: darkMode ? "dark" : "default", themeVariables, flowchart: { minNodeWidth: 40 }, gantt: { useWidth: 900 } };
}

function inLightAndDark(source, box) {
  const accent = (scheme) => getComputedStyle(box).getPropertyValue(`--accent-on-${scheme}`);
  const themes = [theme(accent("light"), "#fbfaf7", "#1c2230", false), theme(accent("dark"), "#13171c", "#e9ebef", true)];
  // Mermaid turns a chart that is too wide on its side. Up to a third too wide, it is better shrunk.
  const availableWidth = (box.clientWidth || box.closest(".prose").clientWidth || innerWidth) * 1.3;
  const key = `${availableWidth} ${source}`;
  if (drawn.size > KEPT) drawn.clear();
  if (!drawn.has(key)) drawn.set(key, Promise.all(themes.map((config) => draw(source, { config, availableWidth }))));
  return drawn.get(key);
}

function address({ svg, width, height }) {
  const sized = svg.replace(/^(<svg[^>]*?) width="100%"/, `$1 width="${width}" height="${height}"`);
  return `data:image/svg+xml,${encodeURIComponent(sized.toWellFormed())}`;
}

enhance(".diagram pre", async (source) => {
  const box = source.closest(".diagram");
  const [light, dark] = await inLightAndDark(source.textContent, box);
  if (light.fault) box.dataset.fault = light.fault;
  if (!light.svg || !dark.svg) return;
  const [picture, details] = [make("picture"), make("details")];
  const image = make("img", { alt: light.alt, width: Math.ceil(light.width), height: Math.ceil(light.height) });
  picture.append(make("source", { media: "screen and (prefers-color-scheme: dark)", srcset: address(dark) }), image);
  image.src = address(light);
  details.append(make("summary", { textContent: words().source }), source);
  box.append(picture, details);
  announce(picture);
});
