// <save-queue> sends a page's changes one at a time, in the order they were made, and says how
// that is going. An interruption holds up everything behind it until it is tried again.

import { setText } from "./dom.js";
import { Interruption, Refusal } from "./request.js";

const RETRY_MS = 5000;

class SaveQueue extends HTMLElement {
  #jobs = [];
  #running = null;
  #awaited = new Set();
  #interrupted = false;
  #retry;

  /** A screen with text fields replaces these. */
  flushText = () => {};
  hasUnsavedText = () => false;

  connectedCallback() {
    this.querySelector("[data-retry]").addEventListener("click", () => this.#tryAgain());
    this.querySelector("[data-dismiss]").addEventListener("click", () => this.#dismiss());
    for (const type of ["online", "focus"]) addEventListener(type, () => this.#tryAgain());
    addEventListener("beforeunload", (event) => {
      this.flushText();
      if (!this.isSaved) event.preventDefault();
    });
  }

  get length() {
    return this.#jobs.length;
  }

  get isSaved() {
    return !this.#awaited.size && this.#jobs.every((job) => job.onlyReads) && !this.hasUnsavedText();
  }

  /**
   * A job is `{ run(), refused(refusal)?, onlyReads? }`. After an interruption it is run again, and
   * must send just what it sent before: the server may have that already.
   */
  add(job) {
    this.#jobs.push(job);
    this.#start();
  }

  /** Counts work that will add a job as unsaved, without holding up the queue. */
  async waitFor(work) {
    this.#awaited.add(work);
    this.showState();
    await work;
    this.#awaited.delete(work);
    this.showState();
  }

  /** Sends all that is waiting, and tells whether everything is now saved. */
  async settle() {
    this.flushText();
    await Promise.all(this.#awaited);
    await this.#start();
    return this.isSaved;
  }

  /** Shows a message until it is dismissed, with any text that has lost its place. */
  tell(message, keptText = "", tone = "warning") {
    const notice = this.querySelector("[data-notice]");
    const kept = notice.querySelector("textarea");
    notice.hidden = false;
    notice.className = `message ${tone}`;
    notice.querySelector("p").textContent = message;
    if (!kept.value.includes(keptText)) kept.value = [kept.value, keptText].filter(Boolean).join("\n\n");
    kept.hidden = !kept.value;
  }

  /** For when what it reported has been taken back. */
  withdrawSuccess() {
    const notice = this.querySelector("[data-notice]");
    if (notice.matches(".success") && !notice.querySelector("textarea").value) this.#dismiss();
  }

  announce(message) {
    this.querySelector("[data-announcer]").textContent = message;
  }

  showState() {
    const indicator = document.querySelector("[data-save-state]");
    if (!indicator) return;
    const failed = this.#interrupted || document.querySelector("[data-field][aria-invalid]");
    const state = failed ? "failed" : this.isSaved ? "saved" : "saving";
    indicator.dataset.saveState = state;
    setText(indicator, indicator.dataset[state]);
  }

  /** A try that is under way began before the connection or the login came back, and may fail. */
  async #tryAgain() {
    await this.#running;
    this.#start();
  }

  #start() {
    this.#running ??= Promise.resolve().then(() => this.#drain());
    this.showState();
    return this.#running;
  }

  async #drain() {
    try {
      while (this.#jobs.length) await this.#runFirst();
    } catch (error) {
      if (!(error instanceof Interruption)) throw error;
      this.#showInterruption(error.reason);
      if (error.reason === "outage") this.#waitOut(error.message);
    } finally {
      this.#running = null;
      this.showState();
    }
  }

  async #runFirst() {
    const [job] = this.#jobs;
    try {
      await job.run();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      job.refused ? job.refused(error) : this.tell(error.message);
    }
    this.#jobs.shift();
    this.#showInterruption(null);
  }

  #waitOut(message) {
    setText(this.querySelector("[data-outage]"), message);
    clearTimeout(this.#retry);
    this.#retry = setTimeout(() => this.#start(), RETRY_MS);
  }

  #showInterruption(reason) {
    const alert = this.querySelector("[data-interruption]");
    this.#interrupted = Boolean(reason);
    alert.hidden = !reason;
    for (const message of alert.querySelectorAll("[data-reason]")) {
      message.hidden = message.dataset.reason !== reason;
    }
  }

  #dismiss() {
    this.querySelector("[data-notice]").hidden = true;
    this.querySelector("[data-notice] textarea").value = "";
  }
}

customElements.define("save-queue", SaveQueue);
