// <preview-frame> keeps its language switch and the framed page in step. Its width is CSS alone.

class PreviewFrame extends HTMLElement {
  connectedCallback() {
    this.frame = this.querySelector("iframe");
    this.frame.addEventListener("load", () => this.#follow());
    this.#follow();
    this.addEventListener("change", ({ target }) => target.name === "language" && this.#show(target));
  }

  #show({ value, dataset }) {
    // The page's own switcher knows which of a path's steps is open.
    const link = this.frame.contentDocument?.querySelector(`.languages [hreflang="${value}"]`);
    this.frame.contentWindow.location.replace(link?.href ?? dataset.url);
  }

  #follow() {
    const page = this.frame.contentDocument;
    if (!page?.documentElement?.lang) return;
    for (const choice of this.querySelectorAll("[name=language]")) {
      choice.checked = choice.value === page.documentElement.lang.toLowerCase();
    }
    this.querySelector("[data-alone]").href = page.URL;
    // Other sites cannot be framed, and live pages would pass for the draft.
    for (const link of page.links) {
      if (!link.href.startsWith(location.origin + location.pathname)) link.target = "_blank";
    }
  }
}

class ShareLinks extends HTMLElement {
  connectedCallback() {
    const dialog = this.querySelector("dialog");
    this.querySelector("[data-open]").addEventListener("click", () => dialog.showModal());
    this.addEventListener("click", ({ target }) => target.matches("[data-copy]") && this.#copy(target));
    if (location.hash === "#share") {
      history.replaceState(null, "", location.pathname);
      dialog.showModal();
    }
  }

  async #copy(button) {
    const input = button.parentElement.querySelector("input");
    const status = this.querySelector("[role=status]");
    input.select();
    try {
      await navigator.clipboard.writeText(input.value);
      status.textContent = this.dataset.copied;
    } catch {
      // Browsers keep the clipboard from a site that is not on HTTPS.
      status.textContent = this.dataset.notCopied;
    }
  }
}

customElements.define("preview-frame", PreviewFrame);
customElements.define("share-links", ShareLinks);
