// A Copy button for each block of code.

import { enhance, make, words } from "./enhance.js";

enhance(":not(.code, .diagram, .diagram *) > pre", (block) => {
  const button = make("button", { type: "button", textContent: words().copy, ariaLive: "polite" });
  const frame = make("div", { className: "code" });
  block.replaceWith(frame);
  frame.append(block, button);
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(block.textContent);
      button.textContent = words().copied;
      setTimeout(() => (button.textContent = words().copy), 2000);
    } catch {
      // Plain HTTP has no clipboard, so leave the reader one keystroke from it.
      getSelection().selectAllChildren(block);
    }
  });
});
