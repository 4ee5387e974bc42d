// Keeps the lists beside an article at the reader's place. Their links work without it.

const sections = [...document.querySelectorAll(".page-contents a")].map((link) => ({
  link,
  heading: document.getElementById(link.getAttribute("href").slice(1)),
}));

/** Not scrollIntoView, which would move the page as well. */
function centre(link) {
  const list = link.closest(".scroller");
  list.scrollTop = link.offsetTop - (list.clientHeight - link.offsetHeight) / 2;
}

function sectionBeingRead() {
  const top = ({ heading }) => heading.getBoundingClientRect().top;
  // A heading may be in a closed tab or fold.
  const shown = sections.filter(({ heading }) => heading.checkVisibility());
  const atEnd = scrollY > 0 && scrollY + innerHeight >= document.documentElement.scrollHeight - 1;
  // One is being read once it has risen to this line, which the last ones may never reach.
  const line = atEnd ? innerHeight : innerHeight / 4;
  const reached = shown.filter((each) => top(each) <= line);
  const chosen = reached.find((each) => each.heading.matches(":target, :has(:target)") && top(each) >= 0);
  return chosen ?? reached.at(-1) ?? shown[0];
}

function markSection() {
  const link = sectionBeingRead()?.link;
  if (!link || link.ariaCurrent) return;
  for (const each of sections) each.link.ariaCurrent = each.link === link ? "location" : null;
  centre(link);
}

function follow() {
  document.querySelectorAll(".path-outline :not(.elsewhere) > ol [aria-current]").forEach(centre);
  markSection();
}

follow();
addEventListener("scroll", markSection);
addEventListener("hashchange", follow);
addEventListener("resize", follow);
