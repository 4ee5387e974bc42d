// Shows, under a field that keeps the editor's own text, what someone else wrote there first.

const boxes = new WeakMap();

export const isInConflict = (field) => boxes.has(field);

/** Calls `settled()` once the editor has chosen, with the field holding their choice. */
export function showConflict(field, { message, reply }, settled) {
  const box = document.getElementById("conflict").content.firstElementChild.cloneNode(true);
  const theirs = reply.theirs ?? "";
  box.querySelector("p").textContent = message;
  box.querySelector("blockquote").textContent = theirs;
  box.addEventListener("click", ({ target }) => {
    if (!target.matches("button")) return;
    const chosen = target.value === "mine" ? field.value : theirs;
    field.defaultValue = theirs;
    field.value = chosen;
    boxes.delete(field);
    box.remove();
    field.focus();
    settled();
  });
  boxes.set(field, box);
  field.ariaInvalid = "true";
  field.after(box);
}
