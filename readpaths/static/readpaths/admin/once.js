// The browser's share in doing each thing once. The server's is readpaths/admin/once.py.
import { csrfToken } from "./arrange/request.js";

// The first click may have moved the page, so the second would land on a control never aimed at.
for (const type of ["mousedown", "click"]) {
  addEventListener(type, (event) => {
    if (event.detail < 2 || !event.target.closest("button, a, [role=option]")) return;
    event.preventDefault();
    event.stopPropagation();
  }, { capture: true });
}

// A login in another tab replaces the token. The page's own stays, as it tells this form from others.
addEventListener("formdata", ({ formData }) => {
  if (formData.has("csrfmiddlewaretoken") && csrfToken()) formData.append("csrfmiddlewaretoken", csrfToken());
});
