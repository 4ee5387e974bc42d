// <preview-button> follows its link only once all that was typed on the page is saved.

class PreviewButton extends HTMLElement {
  connectedCallback() {
    this.querySelector("a").addEventListener("click", (event) => {
      // A new tab leaves this one to finish saving.
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      this.#follow(event.currentTarget.href);
    });
  }

  async #follow(url) {
    const isSaved = (await document.querySelector("save-queue")?.settle()) ?? true;
    if (isSaved && !document.querySelector("form[data-unsaved], form .errorlist")) location.assign(url);
    else this.querySelector("dialog").showModal();
  }
}

customElements.define("preview-button", PreviewButton);
