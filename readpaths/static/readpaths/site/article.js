let place;

// An article that stands twice in a path has one page. The fragment says which place is meant.
function showPlace() {
  const parts = [...document.querySelectorAll("[data-place]")];
  const meant = parts.find((part) => location.hash === `#at-${part.dataset.place}`);
  // A link to a heading has neither, and stays in the same place.
  place = meant?.dataset.place ?? history.state?.place ?? place ?? parts[0]?.dataset.place;
  for (const part of parts) part.classList.toggle("elsewhere", part.dataset.place !== place);
  history.replaceState({ place }, "");
  const hash = place === parts[0]?.dataset.place ? "" : `#at-${place}`;
  for (const link of document.querySelectorAll(".languages a")) link.hash = hash;
}

function addCopyButton(block, button) {
  const { copied } = button.dataset;
  const label = button.textContent;
  const frame = Object.assign(document.createElement("div"), { className: "code" });
  block.replaceWith(frame);
  frame.append(block, button);
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(block.textContent);
      button.textContent = copied;
      setTimeout(() => (button.textContent = label), 2000);
    } catch {
      // Plain HTTP has no clipboard, so leave the reader one keystroke from it.
      getSelection().selectAllChildren(block);
    }
  });
}

showPlace();
addEventListener("popstate", showPlace);
const model = document.querySelector("#copy-button").content.firstElementChild;
for (const block of document.querySelectorAll(".body pre")) addCopyButton(block, model.cloneNode(true));
