export const all = (root, selector) => [...root.querySelectorAll(selector)];

/** Only for markup that the server's templates rendered, and so escaped. */
export function fragment(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

/** Fills the %(name)s slots of a translated message. */
export const fill = (message, values) => message.replace(/%\((\w+)\)s/g, (_, key) => values[key]);

/** Leaves unchanged text alone, which spares a long list its layout. */
export function setText(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

/** What a row is called: its title, else the source text that stands in for it. */
export function nameOf(item) {
  const title = item.querySelector("[data-name]");
  return title.value || title.placeholder || title.textContent;
}

export const namesOf = ([first, ...others]) => nameOf(first) + (others.length ? ` +${others.length}` : "");

/** Opens a dialog whose form has method="dialog", and tells whether its "yes" was pressed. */
export function ask(dialog) {
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}
