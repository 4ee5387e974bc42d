// <machine-drafts> says how much a machine would be sent, starts the job, and follows it.
// When the job has ended, it fires `drafts-arrived`.

import { fragment, setText } from "../arrange/dom.js";
import { get, post, Refusal } from "../arrange/request.js";

const PAUSE_MS = 1000;

class MachineDrafts extends HTMLElement {
  #isRunning = false;
  #timer = 0;
  // Replies may overtake each other, and only the last question's counts.
  #asked = 0;

  connectedCallback() {
    [this.opener, this.dialog, this.form, this.alert] = ["[data-open]", "dialog", "form", "[role=alert]"].map((s) => this.querySelector(s));
    this.label = this.opener.textContent;
    this.opener.addEventListener("click", () => this.#open());
    this.form.addEventListener("change", () => this.#ask(""));
    this.form.addEventListener("submit", (event) => {
      if (event.submitter.value === "close") return;
      event.preventDefault();
      this.#ask(event.submitter.value);
    });
    this.#ask("peek");
  }

  async #open() {
    // What was typed a moment ago is not to be drafted.
    await document.querySelector("save-queue")?.settle();
    await this.#ask("");
    this.dialog.showModal();
  }

  async #ask(verb) {
    clearTimeout(this.#timer);
    const [turn, { url, kind, item, language }] = [++this.#asked, this.dataset];
    const data = { kind, item, language, do: verb, ...Object.fromEntries(new FormData(this.form)) };
    const reading = () => get(`${url}?${new URLSearchParams(data)}`);
    const reply = await (["start", "stop"].includes(verb) ? post(url, data) : reading()).catch((error) => error);
    if (turn !== this.#asked) return;
    this.alert.hidden = !(reply instanceof Error);
    if (this.alert.hidden) this.#show(reply);
    else setText(this.alert, reply instanceof Refusal || reply.reason === "outage" ? reply.message : this.dataset.offline);
    if (this.#isRunning && !(reply instanceof Refusal)) this.#timer = setTimeout(() => this.#ask(""), PAUSE_MS);
  }

  #show({ html, running }) {
    // A peek has nothing to show unless a run is under way.
    if (!html.trim()) return;
    const hasEnded = this.#isRunning && !running;
    const { name, value } = this.form.contains(document.activeElement) ? document.activeElement : {};
    this.#isRunning = running;
    this.#redraw(fragment(html));
    setText(this.opener, running ? this.form.querySelector("#drafting").textContent : this.label);
    if (this.dialog.open && !this.dialog.contains(document.activeElement)) {
      const same = [...this.form.elements].find((each) => each.name === name && each.value === value);
      (same ?? this.form.querySelector("[autofocus]"))?.focus();
    }
    if (!hasEnded) return;
    this.dispatchEvent(new Event("drafts-arrived", { bubbles: true }));
    if (!this.form.querySelector("[data-outcome]")) return this.dialog.close();
    // It does not open by itself, which would take the keys from someone who is typing.
    if (this.dialog.open) this.form.querySelector("[value=close]").focus();
    else setText(this.opener, this.dataset.undrafted);
  }

  /** Leaves what is unchanged in place, or a click on Stop could fall between two drawings. */
  #redraw(fresh) {
    const [old, parts] = [[...this.form.children], [...fresh.children]];
    if (!this.#isRunning || old.length !== parts.length) return this.form.replaceChildren(...parts);
    parts.forEach((part, index) => part.isEqualNode(old[index]) || old[index].replaceWith(part));
  }
}

customElements.define("machine-drafts", MachineDrafts);
