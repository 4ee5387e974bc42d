// <publish-dialog> asks the server what there is to publish each time that it opens.

import { fragment } from "./dom.js";
import { get, post, Refusal } from "./request.js";

class PublishDialog extends HTMLElement {
  #isBusy = false;

  connectedCallback() {
    this.dialog = this.querySelector("dialog");
    this.content = this.querySelector("[data-content]");
    this.querySelector("[data-open]").addEventListener("click", () => this.#try(() => this.#open()));
    this.addEventListener("click", ({ target }) => target.closest("[data-close]") && this.dialog.close());
    this.addEventListener("click", ({ target }) => target.closest("[data-warn]") && this.#warn());
    this.addEventListener("change", ({ target }) => target.matches("[data-source]") && this.#follow(target));
    this.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#try(() => this.#submit(event.target, event.submitter));
    });
  }

  async #open() {
    this.content.replaceChildren();
    const isSaved = (await document.querySelector("save-queue")?.settle()) ?? true;
    if (!isSaved) throw new Refusal(this.dataset.unsaved);
    this.content.replaceChildren(fragment((await get(this.dataset.url)).html));
    this.dialog.showModal();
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

  async #submit(form, button) {
    const data = new FormData(form, button);
    data.set("articles", data.getAll("articles").join(","));
    await post(button?.getAttribute("formaction") ?? form.action, data);
    // The status, the guide and the articles' badges may all have changed.
    // A reload would keep the place in a long outline, far below the message that says how it went.
    scrollTo(0, 0);
    location.reload();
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
