// <markdown-editor> gives a plain textarea a toolbar, images, and a preview by the real renderer.

import "../../site/prose/code.js";
import "../../site/prose/diagrams.js";
import "../../site/prose/embeds.js";
import { announce } from "../../site/prose/enhance.js";
import "../../site/prose/tabs.js";
import "../../site/prose/zoom.js";
import { all, fragment } from "../arrange/dom.js";
import { query, Refusal } from "../arrange/request.js";
import { commands, type, typeBlock } from "./commands.js";
import "./images.js";
import { convertPasted } from "./paste.js";

const PAUSE_MS = 250;

class MarkdownEditor extends HTMLElement {
  #timer;
  #shown = "";
  #isRendering = false;

  connectedCallback() {
    this.area = this.querySelector("textarea");
    this.preview = this.querySelector("[data-preview]");
    this.menu = this.querySelector("[popover]");
    this.tools = all(this, "[role=toolbar] > button");
    this.tools.forEach((tool, index) => (tool.tabIndex = index ? -1 : 0));
    this.addEventListener("click", (event) => this.#click(event));
    this.addEventListener("keydown", (event) => this.#press(event));
    for (const name of ["input", "replaced"]) this.area.addEventListener(name, () => this.#renderSoon());
    this.area.addEventListener("scroll", () => this.#follow());
    this.area.addEventListener("paste", (event) => this.#receive(event, event.clipboardData));
    this.area.addEventListener("paste", (event) => event.defaultPrevented || convertPasted(this.area, event.clipboardData, this.dataset.pasted));
    this.addEventListener("drop", (event) => this.#receive(event, event.dataTransfer));
    this.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
    // A language's preview waits until its tab is opened.
    new ResizeObserver(() => this.#render()).observe(this.preview);
  }

  #click(event) {
    const button = event.target.closest("button");
    const link = event.target.closest("[data-preview] a:not([href^='#'])");
    if (link) link.target = "_blank";
    if (button?.dataset.command) this.#run(button.dataset.command);
    else if (button?.matches("[data-switch]")) this.#showResult(button.ariaPressed !== "true");
  }

  #showResult(isShown) {
    this.querySelector("[data-switch]").ariaPressed = this.toggleAttribute("data-previewing", isShown);
  }

  #run(command) {
    this.#showResult(false);
    this.menu.hidePopover();
    if (command === "image") this.#addImage();
    else commands[command](this.area, this.dataset);
  }

  #press(event) {
    if (this.tools.includes(event.target)) return this.#moveAlongToolbar(event);
    if (this.menu?.contains(event.target)) return this.#moveAlongMenu(event);
    const isShortcut = (event.ctrlKey || event.metaKey) && !event.altKey && !event.shiftKey;
    const tool = isShortcut && this.tools.find((each) => each.dataset.key === event.key);
    if (!tool) return;
    event.preventDefault();
    tool.click();
  }

  #moveAlongToolbar(event) {
    const at = this.tools.indexOf(event.target);
    const forward = this.matches(":dir(rtl)") ? -1 : 1;
    const to = { ArrowRight: at + forward, ArrowLeft: at - forward, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    const next = this.tools.at(to % this.tools.length);
    for (const tool of this.tools) tool.tabIndex = tool === next ? 0 : -1;
    next.focus();
  }

  #moveAlongMenu(event) {
    const items = [...this.menu.children];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step) return;
    event.preventDefault();
    items.at((items.indexOf(event.target) + step) % items.length).focus();
  }

  async #receive(event, transfer) {
    // Word processors put a picture of the copied text beside the text itself.
    if (!transfer.files.length || transfer.types.includes("text/rtf")) return;
    event.preventDefault();
    for (const file of [...transfer.files]) await this.#addImage(file);
  }

  async #addImage(file) {
    // The dialog hands the focus back to where it was, and Cancel should lead back to the text.
    this.area.focus();
    const image = await document.querySelector("image-picker")?.choose(file);
    if (!image) return;
    const link = `[${image.alt.replace(/[\\[\]<>*_`&$]/g, "\\$&")}](${image.url})`;
    if (image.kind === "pdf") type(this.area, link, this.area.selectionEnd);
    else typeBlock(this.area, `!${link}`);
  }

  #renderSoon() {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#render(), PAUSE_MS);
  }

  async #render() {
    const text = this.area.value;
    if (this.#isRendering || text === this.#shown || !this.preview.offsetWidth) return;
    this.#isRendering = true;
    try {
      const { html } = await query(this.dataset.url, { text, scope: `preview-${this.area.name}`, language: this.area.lang });
      const page = Object.assign(document.createElement("div"), { lang: this.area.lang, dir: this.area.dir });
      page.append(fragment(html));
      // What the writer has unfolded stays so while they type in it.
      const folds = all(page, "details");
      all(this.preview, "details:not(.diagram *)").forEach(({ open }, index) => open && folds[index]?.setAttribute("open", ""));
      this.preview.replaceChildren(page);
      announce(page);
      this.#follow();
    } catch (error) {
      this.preview.textContent = error instanceof Refusal ? error.message : this.dataset.failed;
    }
    [this.#shown, this.#isRendering] = [text, false];
    this.#render();
  }

  #follow() {
    const range = ({ scrollHeight, clientHeight }) => scrollHeight - clientHeight;
    if (range(this.area) > 0) this.preview.scrollTop = (this.area.scrollTop / range(this.area)) * range(this.preview);
  }
}

customElements.define("markdown-editor", MarkdownEditor);
