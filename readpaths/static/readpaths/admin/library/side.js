// <side-panel> shows its sections as tabs. Where it has no room beside the outline it stands above
// it, folded to its tabs until one is pressed.

import { LanguageTabs } from "../language-tabs.js";
import "./library.js";

const hasRoom = matchMedia("(width >= 72rem)");

class SidePanel extends LanguageTabs {
  connectedCallback() {
    super.connectedCallback();
    // A warning, such as one that follows a publish, must not wait behind a tab.
    const first = Math.max(this.panels.findIndex((panel) => panel.querySelector(".message.warning")), 0);
    const arrange = () => this.#open(hasRoom.matches && this.chosen < 0 ? first : this.chosen);
    this.chosen = -1;
    hasRoom.addEventListener("change", arrange);
    arrange();
    const changes = this.querySelector("[data-unpublished]");
    new MutationObserver(() => this.#count(changes)).observe(changes, { childList: true });
    this.#count(changes);
    addEventListener("keydown", (event) => this.#searchOnSlash(event));
  }

  select(index) {
    this.#open(index === this.chosen && !hasRoom.matches ? -1 : index);
    // Under a phone's header there is room for hardly one result.
    if (!hasRoom.matches && this.chosen >= 0) this.scrollIntoView();
  }

  #open(index) {
    super.select((this.chosen = index));
    if (index < 0) this.tabs[0].tabIndex = 0;
    this.panels[index]?.querySelector("article-library")?.wake();
  }

  #count(changes) {
    const count = changes.querySelector("[data-count]")?.dataset.count;
    const name = this.querySelector("#side-changes > h2").textContent;
    this.querySelector("#side-changes-tab").textContent = count ? `${name} (${count})` : name;
  }

  #searchOnSlash(event) {
    const search = this.querySelector("[type=search]");
    const isBusy = event.target.closest("textarea, select, input:not([type=checkbox]), dialog");
    if (event.key !== "/" || event.ctrlKey || event.metaKey || isBusy || !search) return;
    event.preventDefault();
    this.#open(0);
    search.focus();
    search.select();
  }
}

customElements.define("side-panel", SidePanel);
