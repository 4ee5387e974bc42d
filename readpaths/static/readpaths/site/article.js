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

showPlace();
addEventListener("popstate", showPlace);
