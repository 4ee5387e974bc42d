// Controls that stand in for a plain input, which stays in the form and holds the value.

import { fill } from "../arrange/dom.js";

const COMMA = /[,،、，]/;

const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
const isSame = (one, other) => one.toLowerCase() === other.toLowerCase();

class StandIn extends HTMLElement {
  connectedCallback() {
    this.input = this.querySelector("input");
    this.input.hidden = true;
    // A colleague's value, which autosave has brought in.
    this.input.addEventListener("replaced", () => this.show());
    this.start();
    this.show();
  }

  store(value) {
    if (value === this.input.value) return;
    this.input.value = value;
    this.show();
    for (const name of ["input", "change"]) this.input.dispatchEvent(new Event(name, { bubbles: true }));
  }
}

/** A name reaches the form only when it is whole, or autosave would make a tag of half a word. */
class NameChips extends StandIn {
  start() {
    this.known = this.querySelector("datalist");
    this.chips = make("ul");
    this.entry = make("input", { id: this.input.id, dir: "auto", autocomplete: "off", enterKeyHint: "enter" });
    this.entry.setAttribute("list", this.known.id);
    this.entry.setAttribute("aria-describedby", `${this.input.id}_helptext`);
    this.input.removeAttribute("id");
    this.append(this.chips, this.entry);
    this.entry.addEventListener("input", (event) => this.#type(event));
    this.entry.addEventListener("compositionend", () => COMMA.test(this.entry.value) && this.#commit());
    this.entry.addEventListener("keydown", (event) => this.#press(event));
    // It keeps the focus while the editor looks at another window.
    this.entry.addEventListener("blur", () => document.activeElement === this.entry || this.#commit());
    this.input.form.addEventListener("submit", () => this.#commit(), { capture: true });
  }

  get names() {
    return split(this.input.value);
  }

  show() {
    this.chips.replaceChildren(...this.names.map((name) => this.#chip(name)));
    for (const option of this.known.options) option.disabled = this.names.includes(option.value);
  }

  #chip(name) {
    const button = make("button", { type: "button", textContent: "×", ariaLabel: fill(this.dataset.remove, { name }) });
    button.addEventListener("click", () => {
      this.store(this.names.filter((each) => each !== name).join(", "));
      this.entry.focus();
    });
    const chip = make("li");
    chip.append(make("bdi", { textContent: name }), button);
    return chip;
  }

  #type(event) {
    const isSuggestion = !event.inputType || event.inputType === "insertReplacementText";
    if (!event.isComposing && (isSuggestion || COMMA.test(this.entry.value))) this.#commit();
  }

  #press(event) {
    if (event.isComposing) return;
    if (event.key === "Enter") {
      event.preventDefault();
      this.#commit();
    }
    if (event.key === "Backspace" && !this.entry.value && !event.repeat) this.store(this.names.slice(0, -1).join(", "));
  }

  #commit() {
    const { names } = this;
    const known = [...this.known.options].map((option) => option.value);
    for (const typed of split(this.entry.value)) {
      if (!names.some((name) => isSame(name, typed))) names.push(known.find((name) => isSame(name, typed)) ?? typed);
    }
    this.entry.value = "";
    this.store(names.join(", "));
  }
}

function split(text) {
  return text.split(COMMA).map((name) => name.trim()).filter(Boolean);
}

class PictureField extends StandIn {
  start() {
    const [choose, clear] = ["[data-choose]", "[data-clear]"].map((selector) => this.querySelector(selector));
    choose?.addEventListener("click", async () => {
      const image = await document.querySelector("image-picker").choose(null, { onlyImages: true });
      if (image) this.store(image.url);
    });
    clear?.addEventListener("click", () => {
      this.store("");
      choose?.focus();
    });
  }

  show() {
    const [picture, url] = [this.querySelector("img"), this.input.value];
    // A form that came back refused may hold any address.
    picture.hidden = !url.startsWith("/media/");
    if (!picture.hidden) picture.src = url;
    this.querySelector("[data-clear]")?.toggleAttribute("hidden", !url);
  }
}

customElements.define("name-chips", NameChips);
customElements.define("picture-field", PictureField);
