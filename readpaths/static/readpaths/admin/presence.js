// <also-here> says who else has the item open, and tells them of this page.

import { setText } from "./arrange/dom.js";
import { csrfToken, newId, query } from "./arrange/request.js";

const BEAT_MS = 10_000;
// A tab that was forgotten is nobody being here.
const IDLE_MS = 30 * 60_000;

class AlsoHere extends HTMLElement {
  #page = newId();
  #usedAt = Date.now();
  #isAsking = false;

  connectedCallback() {
    for (const type of ["pointermove", "pointerdown", "keydown", "wheel", "focus"]) {
      addEventListener(type, () => (this.#usedAt = Date.now()), { passive: true });
    }
    addEventListener("focus", () => this.#beat());
    addEventListener("pageshow", ({ persisted }) => persisted && this.#beat());
    addEventListener("pagehide", () => this.#leave());
    setInterval(() => this.#beat(), BEAT_MS);
    this.#beat();
  }

  async #beat() {
    if (this.#isAsking) return;
    this.#isAsking = true;
    const isIdle = Date.now() - this.#usedAt > IDLE_MS;
    const reply = isIdle ? null : await query(this.dataset.url, { page: this.#page }).catch(() => null);
    this.#isAsking = false;
    setText(this, (this.title = reply?.line ?? ""));
  }

  #leave() {
    const body = new URLSearchParams({ page: this.#page, left: "yes" });
    const headers = { "X-CSRFToken": csrfToken() };
    fetch(this.dataset.url, { method: "POST", body, headers, keepalive: true, redirect: "manual" }).catch(() => {});
  }
}

customElements.define("also-here", AlsoHere);
