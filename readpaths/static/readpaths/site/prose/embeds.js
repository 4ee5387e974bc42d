// A link to a video on YouTube or Vimeo becomes its player on a click, and contacts nobody before.

import { enhance, make, words } from "./enhance.js";

/** From "90", "90s" or "1h2m3s". */
function seconds(time) {
  const [, hours = 0, minutes = 0, rest = 0] = time.match(/^(?:(\d+)h)?(?:(\d+)m)?(\d+)?/);
  return hours * 3600 + minutes * 60 + Number(rest);
}

/** The security policy in config/settings.py names the same two origins. */
function playerOf({ hostname, pathname, search, hash }) {
  const query = new URLSearchParams(`${search}&${hash.slice(1)}`);
  const start = seconds(query.get("t") ?? query.get("start") ?? "");
  if (/(^|\.)(youtube(-nocookie)?\.com|youtu\.be)$/.test(hostname)) {
    const id = query.get("v") ?? pathname.split("/").findLast(Boolean);
    const url = `https://www.youtube-nocookie.com/embed/${id}?autoplay=1&start=${start}`;
    return /^[\w-]+$/.test(id ?? "") && { host: "YouTube", url };
  }
  // An unlisted video has a key after its number.
  const [, id, key = query.get("h")] = pathname.match(/\/(\d+)(?:\/([\da-f]+))?\/?$/) ?? [];
  const url = `https://player.vimeo.com/video/${id}?autoplay=1&dnt=1${key ? `&h=${encodeURIComponent(key)}` : ""}#t=${start}s`;
  return /(^|\.)vimeo\.com$/.test(hostname) && id && { host: "Vimeo", url };
}

enhance(".embed > a", (link) => {
  const player = playerOf(link);
  if (!player) return;
  const title = words().play.replace("%(host)s", player.host);
  const button = make("button", { type: "button", textContent: title });
  link.before(button);
  button.addEventListener("click", () => {
    const frame = make("iframe", {
      src: player.url,
      title,
      allow: "autoplay; encrypted-media; fullscreen; picture-in-picture",
      sandbox: "allow-scripts allow-same-origin allow-popups allow-popups-to-escape-sandbox",
      // YouTube refuses to play for a site that does not name itself.
      referrerPolicy: "strict-origin",
    });
    button.replaceWith(frame);
    frame.focus();
  });
});
