// Turns one section per language into tabs. Hidden sections are still sent with the form.
export class LanguageTabs extends HTMLElement {
  connectedCallback() {
    this.panels = [...this.querySelectorAll(":scope > section")];
    if (this.tabs || this.panels.length < 2) return;
    this.tabs = this.panels.map((panel, index) => this.makeTab(panel, index));
    this.prepend(this.makeList());
    this.select(this.panels.findIndex((panel) => panel.dataset.language === this.getAttribute("open")));
  }

  makeList() {
    const list = Object.assign(document.createElement("div"), { className: "tabs", role: "tablist" });
    list.ariaLabel = this.getAttribute("label");
    list.append(...this.tabs);
    list.addEventListener("keydown", (event) => this.moveWithKey(event));
    return list;
  }

  makeTab(panel, index) {
    const tab = Object.assign(document.createElement("button"), {
      type: "button",
      role: "tab",
      id: `${panel.id}-tab`,
      textContent: panel.querySelector("h2").textContent,
    });
    if (panel.dataset.language) tab.lang = panel.dataset.language;
    tab.setAttribute("aria-controls", panel.id);
    tab.toggleAttribute("data-invalid", "invalid" in panel.dataset);
    tab.addEventListener("click", () => this.select(index));
    panel.role = "tabpanel";
    panel.setAttribute("aria-labelledby", tab.id);
    return tab;
  }

  select(chosen) {
    this.tabs.forEach((tab, index) => {
      tab.ariaSelected = index === chosen;
      tab.tabIndex = index === chosen ? 0 : -1;
      this.panels[index].hidden = index !== chosen;
    });
  }

  markInvalid() {
    this.tabs?.forEach((tab, index) => {
      tab.toggleAttribute("data-invalid", Boolean(this.panels[index].querySelector("[aria-invalid]")));
    });
  }

  moveWithKey(event) {
    const at = this.tabs.indexOf(event.target);
    const forward = this.matches(":dir(rtl)") ? -1 : 1;
    const to = { ArrowRight: at + forward, ArrowLeft: at - forward, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    const tab = this.tabs.at(to % this.tabs.length);
    tab.click();
    tab.focus();
  }
}

customElements.define("language-tabs", LanguageTabs);
