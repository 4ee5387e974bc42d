// Asks Mermaid, which runs in a frame with no origin and no network, and answers with text alone.

import { make } from "./enhance.js";

let frame;

function load() {
  const element = make("iframe", { src: new URL("./mermaid-frame.html", import.meta.url), sandbox: "allow-scripts", hidden: true });
  document.body.append(element);
  return new Promise((resolve) => element.addEventListener("load", () => resolve(element.contentWindow)));
}

/** Gives `{ svg, width, height, alt }`, or `{ fault }` with Mermaid's words, or `{}` if Mermaid could not be loaded. */
export async function draw(source, options = {}) {
  const { port1, port2 } = new MessageChannel();
  (await (frame ??= load())).postMessage({ source, options }, "*", [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}
