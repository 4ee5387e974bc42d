// <image-picker> asks for an image, a video or a PDF, new or earlier, and for the words that stand for it.

import { all, ask } from "../arrange/dom.js";
import { get, Refusal, send } from "../arrange/request.js";

const LARGEST_PREVIEW = 20 * 1024 * 1024;
const LARGEST_UPLOAD = 100 * 1024 * 1024;

class ImagePicker extends HTMLElement {
  /** `{ file }` until it is uploaded, then `{ url, kind, name }`. */
  #chosen = null;
  #listings = 0;
  #onlyImages = false;

  connectedCallback() {
    const find = (selector) => this.querySelector(selector);
    [this.dialog, this.alert, this.picture] = ["dialog", "[role=alert]", "[data-chosen]"].map(find);
    [this.alt, this.search, this.more] = ["#image-alt", "#image-search", "[data-more]"].map(find);
    find("[type=file]").addEventListener("change", ({ target }) => target.files[0] && this.#takeFile(target.files[0]));
    find("[data-cancel]").addEventListener("click", () => this.dialog.close());
    this.picture.addEventListener("error", () => (this.picture.hidden = true));
    this.search.addEventListener("input", () => this.#list());
    this.search.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
    this.more.addEventListener("click", () => this.#list(this.more.value));
    this.addEventListener("submit", (event) => {
      event.preventDefault();
      this.#insert(find("[data-insert]"));
    });
  }

  /** Gives `{ url, alt, kind }`, or null if the editor thinks better of it. */
  async choose(file, { onlyImages = false } = {}) {
    this.#onlyImages = onlyImages;
    this.querySelector("form").reset();
    this.#chosen = null;
    this.#askForLinkText(false);
    this.alert.hidden = this.picture.hidden = this.querySelector("[data-library]").hidden = true;
    const answer = ask(this.dialog);
    if (file) this.#takeFile(file);
    else if (this.dataset.list) this.#list();
    if (!(await answer)) return null;
    const { url, kind, name } = this.#chosen;
    return { url, kind, alt: this.alt.value.trim() || (kind === "pdf" ? name : "") };
  }

  #askForLinkText(isPdf) {
    const [label] = this.alt.labels;
    label.textContent = isPdf ? label.dataset.forPdf : label.dataset.forOthers;
    this.querySelector("#image-alt-help").hidden = isPdf;
  }

  #takeFile(file) {
    this.#take({ file });
    if (!file.type.startsWith("image/") || file.size > LARGEST_PREVIEW) return;
    // The content security policy allows data: addresses, and not blob: ones.
    const reader = new FileReader();
    reader.addEventListener("load", () => Object.assign(this.picture, { src: reader.result, hidden: false }));
    reader.readAsDataURL(file);
  }

  #take(chosen, thumbnail) {
    this.#chosen = chosen;
    this.#askForLinkText(chosen.kind === "pdf" || chosen.file?.type === "application/pdf");
    this.alert.hidden = this.picture.hidden = true;
    for (const button of all(this, ".thumbnails button")) button.ariaPressed = button === thumbnail;
    if (thumbnail) this.alt.value = chosen.alt;
    this.alt.focus();
  }

  async #list(page = "") {
    const listing = ++this.#listings;
    const query = new URLSearchParams({ q: this.search.value, page });
    const reply = await get(`${this.dataset.list}?${query}`).catch((error) => this.#complain(error));
    if (!reply || listing !== this.#listings) return;
    const thumbnails = reply.images.filter(({ kind }) => kind === "image" || !this.#onlyImages).map((image) => this.#thumbnail(image));
    this.querySelector(".thumbnails")[page ? "append" : "replaceChildren"](...thumbnails);
    if (thumbnails.length) this.querySelector("[data-library]").hidden = false;
    Object.assign(this.more, { hidden: !reply.next, value: reply.next });
  }

  #thumbnail(image) {
    const button = Object.assign(document.createElement("button"), { type: "button", title: image.name, ariaPressed: false });
    button.append(Object.assign(new Image(), { src: image.thumbnail, alt: image.alt || image.name }));
    // Their icons all look alike.
    if (image.kind !== "image") button.append(Object.assign(document.createElement("bdi"), { textContent: image.name, ariaHidden: true }));
    button.addEventListener("click", () => this.#take(image, button));
    return button;
  }

  async #insert(button) {
    const chosen = this.#chosen;
    button.disabled = true;
    try {
      if (!chosen) throw new Refusal(this.dataset.nothing);
      if (!chosen.url) Object.assign(chosen, await this.#upload(chosen.file));
      if (chosen === this.#chosen) this.dialog.close("yes");
    } catch (error) {
      this.#complain(error);
    }
    button.disabled = false;
  }

  #upload(file) {
    // The server would hang up part-way, which looks like a lost connection.
    if (file.size > LARGEST_UPLOAD) throw new Refusal(this.querySelector("#image-file-help").textContent);
    const status = this.querySelector("[data-uploading]");
    status.textContent = status.dataset.uploading;
    const body = new FormData();
    body.set("file", file);
    body.set("alt", this.alt.value);
    return send(this.dataset.upload, body).finally(() => (status.textContent = ""));
  }

  #complain(error) {
    Object.assign(this.alert, { hidden: false, textContent: this.dataset[error.reason] ?? error.message });
  }
}

customElements.define("image-picker", ImagePicker);
