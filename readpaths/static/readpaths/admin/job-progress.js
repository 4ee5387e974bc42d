// Keeps the progress of a background job fresh, and shows what follows once it has ended.

const PAUSE_MS = 1000;

customElements.define("job-progress", class extends HTMLElement {
  connectedCallback() {
    this.wait();
  }

  wait() {
    setTimeout(() => this.look(), PAUSE_MS);
  }

  async look() {
    // A server that is restarting is asked again.
    const response = await fetch(location.href).catch(() => null);
    if (!response || response.status >= 500) return this.wait();
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const fresh = page.querySelector("job-progress");
    // A reload would close a dialog that the editor is filling in.
    if (!fresh) return document.querySelector("dialog[open]") ? this.wait() : location.reload();
    if (!fresh.isEqualNode(this)) this.replaceChildren(...fresh.childNodes);
    this.wait();
  }
});
