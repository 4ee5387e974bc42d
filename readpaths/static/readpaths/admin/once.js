// The browser's share in doing each thing once. The server's is readpaths/admin/once.py.
import { csrfToken } from "./arrange/request.js";

const DOUBLE_CLICK_MS = 250;
const CONTROLS = "button, a, [role=option]";
let lastClick = 0;
let wasOnControl = false;

// The first click may have moved the page or closed a menu, so the second would land on something
// never aimed at.
function isSecondClick({ detail, target, timeStamp }) {
  // These stay where they are, and are meant to be pressed several times in a row.
  const isDeliberate = target.closest("[data-undo], [data-next], [data-again]") && timeStamp - lastClick > DOUBLE_CLICK_MS;
  return detail > 1 && (wasOnControl || target.closest(CONTROLS)) && !isDeliberate;
}

for (const type of ["mousedown", "click"]) {
  addEventListener(type, (event) => {
    if (isSecondClick(event)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (type === "click") {
      lastClick = event.timeStamp;
      wasOnControl = Boolean(event.target.closest(CONTROLS));
    }
  }, { capture: true });
}

// A login in another tab replaces the token. The page's own stays, as it tells this form from others.
addEventListener("formdata", ({ formData }) => {
  if (formData.has("csrfmiddlewaretoken") && csrfToken()) formData.append("csrfmiddlewaretoken", csrfToken());
});
