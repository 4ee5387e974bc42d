// <path-outline> shows each change at once and saves it through the queue. When the server refuses
// one, or turns out to hold someone else's, the rows are fetched anew.

import { Adding } from "./adding.js";
import { Commands } from "./commands.js";
import { all, fill, fragment, nameOf } from "./dom.js";
import { Fields, fitHeights, isUnsaved } from "./fields.js";
import { enableKeys } from "./keys.js";
import "./leaving.js";
import { showMarks, withOtherTranslations } from "./marks.js";
import { enableMenu } from "./menu.js";
import { flash } from "./moves.js";
import { countSteps, renumber } from "./numbers.js";
import "./picker.js";
import { redraw } from "./redraw.js";
import { get, post } from "./request.js";
import { addressOf, equip, nameControls, rowsFrom } from "./rows.js";
import { Selection } from "./selection.js";
import { Undo } from "./undo.js";
import { View } from "./view.js";

const BUSY_WAIT_MS = 500;

class PathOutline extends HTMLElement {
  #isBehind = false;
  #changedId = null;
  #namingFrom = null;
  #chosenStage = null;
  // By row: the text last saved in it from this page.
  #written = new Map();
  #marks = JSON.parse(document.getElementById("marks").textContent);

  connectedCallback() {
    this.queue = document.querySelector("save-queue");
    this.stages = this.querySelector('[data-list="stage"]');
    const send = (field, text) => this.#write(field, text);
    new Fields(this, this.queue, { send, behind: () => this.#catchUp() });
    equip(this.stages);
    this.selection = new Selection(this);
    this.view = new View(this, () => this.selection.paint());
    const commands = new Commands(this);
    enableMenu(this, commands);
    enableKeys(this, commands);
    this.adding = new Adding(this);
    document.querySelector("[data-review]").addEventListener("click", ({ target }) => {
      if (target.closest("[data-mark-reviewed]")) this.#markReviewed();
    });
    this.undo = new Undo(this, { send: (...request) => this.#post(...request), finish: (id) => this.#undone(id) });
    addEventListener("focus", () => this.#lookForChanges());
    for (const type of ["focusin", "click"]) this.addEventListener(type, ({ target }) => this.#enter(target));
    showMarks(this, this.#marks);
    renumber(this);
    fitHeights(this);
  }

  addArticles(articleIds, stageId, after) {
    this.adding.addArticles(articleIds, stageId, after);
  }

  #enter(element) {
    const stage = element.closest("[data-stage]");
    if (!stage) return;
    const detail = { id: stage.dataset.id, number: [...this.stages.children].indexOf(stage) + 1 };
    if (JSON.stringify(detail) === JSON.stringify(this.#chosenStage)) return;
    this.#chosenStage = detail;
    this.dispatchEvent(new CustomEvent("stage-chosen", { bubbles: true, detail }));
  }

  #tellOfChange() {
    this.dispatchEvent(new CustomEvent("outline-changed", { bubbles: true }));
  }

  url(address, query = {}, language = this.dataset.language) {
    return `${this.dataset.url}${address}?${new URLSearchParams({ ...query, language })}`;
  }

  async #write(field, text) {
    const item = field.closest("[data-item]");
    const row = field.closest("[data-part]").dataset;
    const address = `${addressOf(item)}text/`;
    const edit = { field: field.dataset.field, text, seen: field.defaultValue, article: row.article ?? "" };
    const { seen: [before, after] = [] } = await this.#post(address, edit);
    if (row.seen === before) row.seen = after;
    this.#written.set(item.dataset.id, text);
    this.undo.rememberText(address, edit);
    if (edit.field === "title") this.#tellOfChange();
    if (!row.article || edit.field !== "title") return;
    for (const repeat of all(this, `[data-step][data-article="${row.article}"] [data-name]`)) {
      if (!isUnsaved(repeat) && repeat !== field) repeat.value = repeat.defaultValue = text;
      nameControls(repeat.closest("[data-step]"));
    }
  }

  replaceArticle(stepId, data, typed) {
    const show = ({ warning }) => {
      if (warning) this.queue.tell(warning);
      this.queue.announce(this.dataset.replaced);
      this.redrawAt(stepId);
    };
    this.change(`steps/${stepId}/article/`, data, show, typed);
  }

  #markReviewed() {
    this.queue.flushText();
    this.queue.add({
      run: async () => {
        const { done, warning } = await this.#post("reviewed/");
        this.queue.announce(done);
        if (warning) this.queue.tell(`${done} ${warning}`);
        flash(document.querySelector("[data-review] .card"));
      },
    });
  }

  /** `data` may be a function that gives it. `typed` is handed back if the change is refused. */
  change(address, data, done, typed) {
    this.undo.offer();
    this.queue.add({
      run: async () => {
        const reply = await this.#post(address, typeof data === "function" ? data() : data);
        this.undo.remember("undo/", { undo: reply.undo });
        done?.(reply);
        showMarks(this, this.#marks);
        this.#tellOfChange();
      },
      refused: (refusal) => {
        this.queue.tell(refusal.message, typed);
        this.redrawAt(address.split("/")[1]);
      },
    });
  }

  async #post(address, data, language) {
    const reply = await post(this.url(address, {}, language), data);
    if (reply.was !== this.dataset.version) this.#catchUp();
    this.#showState(reply);
    return reply;
  }

  #showState({ version, status, unpublished, languages, review, marks, judged }) {
    this.dataset.version = version;
    document.querySelector(".page-heading [data-status]").replaceWith(fragment(status).querySelector("[data-status]"));
    document.querySelector("[data-unpublished]").replaceChildren(fragment(unpublished));
    document.querySelector("[data-languages]").replaceChildren(fragment(languages));
    this.#showReview(fragment(review));
    this.#marks = judged ? withOtherTranslations(marks, this.#marks, judged) : marks;
    showMarks(this, this.#marks);
  }

  /** An unchanged card stays, or a save that ends in the middle of a click would swallow it. */
  #showReview(card) {
    const holder = document.querySelector("[data-review]");
    if (holder.firstElementChild?.isEqualNode(card.firstElementChild)) return;
    const hadFocus = holder.contains(document.activeElement);
    holder.replaceChildren(card);
    if (hadFocus) holder.querySelector("button")?.focus();
  }

  #undone(id) {
    this.#written.delete(id);
    this.redrawAt(id);
  }

  /** If the focus is then still on `namingFrom`, it goes to the row's title. */
  redrawAt(id, namingFrom = null) {
    this.#changedId = id;
    this.#namingFrom = namingFrom;
    this.#catchUp();
  }

  /** On a long path, what was taken back or replaced may be far out of sight. */
  #revealChanged() {
    const item = this.querySelector(`[data-id="${this.#changedId}"]`);
    this.#changedId = null;
    if (!item) return;
    this.view.reveal(item);
    item.querySelector(".row-text").scrollIntoView({ block: "nearest" });
    if (this.#namingFrom === document.activeElement) item.querySelector("[data-name]").focus();
    flash(item);
  }

  async #lookForChanges() {
    const state = await get(this.url("state/")).catch(() => null);
    if (!state) return;
    if (state.version === this.dataset.version) this.#showState(state);
    else this.#catchUp();
  }

  #catchUp() {
    if (this.#isBehind) return;
    this.#isBehind = true;
    this.queue.add({ run: () => this.#fetchRows(), onlyReads: true });
  }

  async #fetchRows() {
    this.#isBehind = false;
    const reply = await get(this.url("rows/"));
    // The reply knows nothing of changes that are still waiting, and would undo them on screen.
    if (this.queue.length > 1 || this.querySelector(".is-dragged, dialog[open], :popover-open")) {
      return setTimeout(() => this.#catchUp(), BUSY_WAIT_MS);
    }
    const fresh = rowsFrom(reply.html);
    const homeless = [...this.#writtenInVain(fresh), ...redraw(this.stages, fresh, () => this.#drawn())];
    if (homeless.length) this.queue.tell(this.dataset.homeless, homeless.join("\n\n"));
    this.#showState(reply);
    this.adding.showProblems();
    fitHeights(this);
    this.#revealChanged();
    this.#tellOfChange();
  }

  #drawn() {
    renumber(this);
    this.view.paint();
    this.selection.paint();
  }

  /** What was saved from this page in rows that someone else has since removed, or given another article. */
  #writtenInVain(fresh) {
    const articleIn = (root, id) => {
      const row = root.querySelector(`[data-id="${id}"]`);
      return row && (row.dataset.article ?? "none");
    };
    const isOvertaken = (id) => id !== this.#changedId && articleIn(this, id) && articleIn(this, id) !== articleIn(fresh, id);
    return [...this.#written].filter(([id, text]) => text && isOvertaken(id)).map(([, text]) => text);
  }

  /** Of `count` rows in a row, starting with `item`. */
  announcePlace(item, count) {
    const stage = item.closest("[data-stage]");
    const values = {
      title: nameOf(item),
      steps: countSteps(count),
      step: all(this, "[data-step]").indexOf(item) + 1,
      stage: [...this.stages.children].indexOf(stage) + 1,
    };
    this.queue.announce(fill(this.dataset[count > 1 ? "stepsPlaced" : `${item.dataset.item}Placed`], values));
  }
}

customElements.define("path-outline", PathOutline);
