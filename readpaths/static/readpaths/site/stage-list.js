/** Marks the link of the stage that is being read. The links work without it. */
class StageList extends HTMLElement {
  // A stage is being read while it crosses a thin band near the top of the window.
  #observer = new IntersectionObserver((entries) => this.#follow(entries), {
    rootMargin: "-10% 0px -89% 0px",
  });

  connectedCallback() {
    for (const link of this.querySelectorAll("a")) {
      this.#observer.observe(document.querySelector(link.hash));
    }
  }

  disconnectedCallback() {
    this.#observer.disconnect();
  }

  #follow(entries) {
    const stage = entries.findLast((entry) => entry.isIntersecting)?.target;
    if (!stage) return;
    for (const link of this.querySelectorAll("a")) {
      link.ariaCurrent = link.hash === `#${stage.id}` ? "location" : null;
    }
  }
}

customElements.define("stage-list", StageList);
