// <publish-dialog> asks the server what there is to publish each time that it opens.

import { draw } from "../../site/prose/mermaid.js";
import { all, fragment } from "./dom.js";
import { get, post, query, Refusal } from "./request.js";

const MERMAID_PATIENCE_MS = 5000;

function fieldsOf(form, button) {
  const data = new FormData(form, button);
  data.set("articles", data.getAll("articles").join(","));
  return data;
}

/** Only Mermaid can judge a diagram, so each comes as a hidden warning. */
function judgeDiagrams(root) {
  return Promise.all(
    all(root, "[data-diagram]").map(async (place) => {
      const { fault } = await draw(place.dataset.diagram);
      if (!fault) return;
      place.hidden = place.closest("li").hidden = place.closest("section").hidden = false;
      place.querySelector("bdi")?.setAttribute("title", fault);
    }),
  );
}

/** The server's markup, once its warnings are complete, so that none arrives after the click on Publish. */
async function judged(html) {
  const content = fragment(html);
  await Promise.race([judgeDiagrams(content), new Promise((resolve) => setTimeout(resolve, MERMAID_PATIENCE_MS))]);
  return content;
}

class PublishDialog extends HTMLElement {
  #isBusy = false;
  #rechecks = 0;

  connectedCallback() {
    this.dialog = this.querySelector("dialog");
    this.content = this.querySelector("[data-content]");
    this.querySelector("[data-open]").addEventListener("click", () => this.#try(() => this.#open()));
    this.addEventListener("click", ({ target }) => target.closest("[data-close]") && this.dialog.close());
    this.addEventListener("click", ({ target }) => target.closest("[data-warn]") && this.#warn());
    this.addEventListener("change", ({ target }) => target.matches("[data-source]") && this.#follow(target));
    this.addEventListener("change", ({ target }) => target.matches("[data-source], [name=articles]") && this.#recheck(target.form));
    this.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#try(() => this.#submit(event.target, event.submitter));
    });
  }

  async #open() {
    this.content.replaceChildren();
    const isSaved = (await document.querySelector("save-queue")?.settle()) ?? true;
    if (!isSaved) throw new Refusal(this.dataset.unsaved);
    this.content.replaceChildren(await judged((await get(this.dataset.url)).html));
    this.dialog.showModal();
    // Focusing the Publish button scrolls past the warnings, though it is in view from anywhere.
    this.dialog.scrollTop = 0;
  }

  #warn() {
    const warning = this.querySelector("[data-warning]");
    warning.hidden = false;
    warning.focus();
  }

  /** Without the source language, new steps stay in the draft, so their articles can wait too. */
  #follow(source) {
    for (const box of this.querySelectorAll("[data-with-source]")) box.checked = source.checked;
  }

  /** Which steps are hidden, and which texts readers get, depends on the articles that are ticked. */
  async #recheck(form) {
    const concerns = this.querySelector("[data-concerns]");
    if (!concerns) return;
    const turn = ++this.#rechecks;
    // Warnings are only advice: if they cannot be had, none is better than a wrong one.
    const { html } = await query(concerns.dataset.concerns, fieldsOf(form)).catch(() => ({ html: "" }));
    const content = await judged(html);
    if (turn === this.#rechecks) concerns.replaceChildren(content);
  }

  async #submit(form, button) {
    try {
      await post(button?.getAttribute("formaction") ?? form.action, fieldsOf(form, button));
    } catch (error) {
      if (error.reply?.html) this.#askAgain(form, await judged(error.reply.html));
      throw error;
    }
    // The status, the guide and the articles' badges may all have changed.
    // A reload would keep the place in a long outline, far below the message that says how it went.
    scrollTo(0, 0);
    location.reload();
  }

  /** Shows the item as it now is, and keeps what the editor chose. */
  #askAgain(before, content) {
    this.content.replaceChildren(content);
    const form = this.querySelector("form.publishing");
    for (const old of before.querySelectorAll("input:not([type=hidden]), select")) {
      const isBox = old.matches("[type=checkbox], [type=radio]");
      const input = form.querySelector(`[name="${old.name}"]${isBox ? `[value="${old.value}"]` : ""}:enabled`);
      if (!input) continue;
      if (!isBox) input.value = old.value;
      else if (old.checked !== old.defaultChecked) input.checked = old.checked;
    }
    this.#recheck(form);
    // Not the Publish button, which a second Enter would press unread.
    this.querySelector("[role=alert]").focus();
  }

  async #try(work) {
    if (this.#isBusy) return;
    const alert = this.querySelector("[role=alert]");
    alert.textContent = "";
    this.#isBusy = this.toggleAttribute("data-busy", true);
    try {
      await work();
    } catch (error) {
      if (!this.dialog.open) this.dialog.showModal();
      alert.textContent = this.dataset[error.reason] ?? error.message;
      alert.scrollIntoView({ block: "nearest" });
    } finally {
      this.#isBusy = this.toggleAttribute("data-busy", false);
    }
  }
}

customElements.define("publish-dialog", PublishDialog);
