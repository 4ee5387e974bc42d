// A list's tick boxes: selects all rows at once, and offers actions only when some are selected.
class RowSelection extends HTMLElement {
  connectedCallback() {
    this.all = this.querySelector("#action-toggle");
    if (!this.all) return;
    this.boxes = [...this.querySelectorAll(".action-select")];
    this.addEventListener("change", (event) => {
      if (event.target === this.all) for (const box of this.boxes) box.checked = this.all.checked;
      this.show();
    });
    // Going back restores the ticks without a change event.
    window.addEventListener("pageshow", () => this.show());
    this.show();
  }

  show() {
    const count = this.boxes.filter((box) => box.checked).length;
    this.all.checked = count === this.boxes.length;
    this.all.indeterminate = count > 0 && !this.all.checked;
    this.querySelector("output").value = count;
    for (const button of this.querySelectorAll("button[name=action]")) button.disabled = !count;
  }
}

customElements.define("row-selection", RowSelection);
