// Has the browser ask before the editor leaves a form with text that is not saved.
const form = document.getElementById("item-form");
const mark = (isUnsaved) => form.toggleAttribute("data-unsaved", isUnsaved);

form.addEventListener("input", () => mark(true));
form.addEventListener("submit", () => mark(false));
window.addEventListener("beforeunload", (event) => {
  if (form.hasAttribute("data-unsaved")) event.preventDefault();
});
