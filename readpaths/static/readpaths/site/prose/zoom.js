// An image that the column has shrunk opens at a larger size.

import { enhance, make, words } from "./enhance.js";

// Anything narrower was made small on purpose, like an icon.
const NARROWEST = 200;

function fullWidth(image) {
  const offered = image.srcset.match(/\d+(?=w(,|$))/g) ?? [];
  return Math.max(image.naturalWidth, image.getAttribute("width"), ...offered);
}

function mark(image) {
  const isShrunk = image.width >= NARROWEST && fullWidth(image) > image.width * 1.1;
  const marks = { role: "button", tabindex: 0, "aria-haspopup": "dialog", "aria-label": `${words().enlarge} ${image.alt}` };
  for (const [name, value] of Object.entries(marks)) isShrunk ? image.setAttribute(name, value) : image.removeAttribute(name);
}

function enlarge(image) {
  const dialog = make("dialog", { className: "zoom", ariaLabel: image.ariaLabel });
  const view = make("div", { tabIndex: 0 });
  // Of a srcset the browser chose a small file. Of a <picture> it chose the right theme.
  view.append(make("img", { src: image.srcset ? image.src : image.currentSrc, alt: image.alt, width: fullWidth(image) }));
  dialog.append(view, make("button", { type: "button", textContent: "×", ariaLabel: words().close }));
  // The second click of a double click would close it unseen.
  dialog.addEventListener("click", ({ detail }) => detail < 2 && dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
}

const sizes = new ResizeObserver((changes) => {
  for (const { target } of changes) target.isConnected ? mark(target) : sizes.unobserve(target);
});

enhance("img:not(a *, summary *)", (image) => {
  sizes.observe(image);
  image.addEventListener("load", () => mark(image));
  image.addEventListener("click", () => image.role && enlarge(image));
  image.addEventListener("keydown", (event) => {
    if (!["Enter", " "].includes(event.key)) return;
    event.preventDefault();
    enlarge(image);
  });
});
