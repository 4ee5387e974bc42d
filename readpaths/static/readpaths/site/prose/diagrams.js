// Shows each diagram as an image, in which nothing can run. One that cannot be drawn stays source.

import { enhance, make, words } from "./enhance.js";
import { draw } from "./mermaid.js";
import { makeZoomable } from "./zoom.js";

const KEPT = 100;
// The editor's preview asks for the same diagrams again at each pause in typing.
const drawn = new Map();

/** `share` of one #rrggbb in another, as Mermaid derives further colours only from plain ones. */
function mix(colour, ground, share) {
  const channel = (hex, at) => parseInt(hex.slice(at, at + 2), 16);
  return `rgb(${[1, 3, 5].map((at) => Math.round(channel(colour, at) * share + channel(ground, at) * (1 - share)))})`;
}

function theme(accent, background, ink, darkMode) {
  const [tint, faint] = [mix(accent, background, 0.14), mix(ink, background, 0.05)];
  const themeVariables = {
    ...{ darkMode, background, fontSize: "15px", dropShadow: "none", strokeWidth: 1.25, useGradient: false },
    ...{ primaryColor: tint, mainBkg: tint, actorBkg: tint, clusterBkg: faint, edgeLabelBackground: background },
    ...{ primaryBorderColor: accent, nodeBorder: accent, actorBorder: accent, lineColor: mix(ink, background, 0.7) },
  };
  return { theme: darkMode ? "dark" : "default", themeVariables, flowchart: { minNodeWidth: 40 } };
}

function inLightAndDark(source, prose) {
  const accent = (scheme) => getComputedStyle(prose).getPropertyValue(`--accent-on-${scheme}`);
  const themes = [theme(accent("light"), "#fbfaf7", "#1c2230", false), theme(accent("dark"), "#13171c", "#e9ebef", true)];
  // Mermaid turns a chart that is too wide on its side. Up to a third too wide, it is better shrunk.
  const availableWidth = (prose.clientWidth || innerWidth) * 1.3;
  const key = `${availableWidth} ${source}`;
  if (drawn.size > KEPT) drawn.clear();
  if (!drawn.has(key)) drawn.set(key, Promise.all(themes.map((config) => draw(source, { config, availableWidth }))));
  return drawn.get(key);
}

function address({ svg, width, height }) {
  const sized = svg.replace(/^(<svg[^>]*?) width="100%"/, `$1 width="${width}" height="${height}"`);
  return `data:image/svg+xml,${encodeURIComponent(sized.toWellFormed())}`;
}

enhance(".diagram > pre", async (source) => {
  const box = source.parentElement;
  const [light, dark] = await inLightAndDark(source.textContent, box.closest(".prose"));
  if (light.fault) box.dataset.fault = light.fault;
  if (!light.svg || !dark.svg) return;
  const [picture, details] = [make("picture"), make("details")];
  const image = make("img", { alt: light.alt, width: Math.ceil(light.width), height: Math.ceil(light.height) });
  picture.append(make("source", { media: "screen and (prefers-color-scheme: dark)", srcset: address(dark) }), image);
  image.src = address(light);
  details.append(make("summary", { textContent: words().source }), source);
  box.append(picture, details);
  makeZoomable(image);
});
