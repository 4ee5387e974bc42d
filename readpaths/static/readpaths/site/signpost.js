// Follows the link in the reader's language, or else the first. Unlike a refresh, it keeps the fragment.
const links = [...document.querySelectorAll("main a")];
const primary = (code) => code.split("-")[0];

function linkIn(language) {
  const code = language.toLowerCase();
  return (
    links.find((link) => link.hreflang.toLowerCase() === code) ??
    links.find((link) => primary(link.hreflang) === primary(code))
  );
}

const chosen = navigator.languages.map(linkIn).find(Boolean) ?? links[0];
const target = new URL(chosen.href);
target.search ||= location.search;
target.hash ||= location.hash;
location.replace(target);
