// What the scripts for prose share. A page loads only those that its text calls for.

export const words = () => JSON.parse(document.querySelector("#page-words").textContent);

export const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

export const announce = (prose) => prose.dispatchEvent(new Event("prose", { bubbles: true }));

/** Calls `change` with each match in the page's prose, and in prose that is announced later. */
export function enhance(selector, change) {
  const within = (root) => root.querySelectorAll(`.prose :is(${selector})`).forEach((each) => change(each));
  within(document);
  document.addEventListener("prose", ({ target }) => within(target));
}
