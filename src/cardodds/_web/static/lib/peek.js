// While the headline is out of sight, its gist follows the user at the foot of the screen.

import { fill, h } from "./dom.js";

export class Peek {
  #sighting = new IntersectionObserver((seen) => this.#sighted(seen.at(-1)), {
    rootMargin: "-40px 0px -110px",
  });

  constructor(onclick) {
    this.node = h("button", { type: "button", class: "peek", hidden: true, onclick });
    visualViewport.addEventListener("resize", this.#avoidKeyboard);
    visualViewport.addEventListener("scroll", this.#avoidKeyboard);
  }

  show(headline, sentence, figure) {
    fill(this.node, figure && h("strong", { style: { "--letters": figure.length } }, figure), h("span", sentence));
    this.#sighting.disconnect();
    if (headline) this.#sighting.observe(headline);
  }

  close() {
    this.#sighting.disconnect();
    visualViewport.removeEventListener("resize", this.#avoidKeyboard);
    visualViewport.removeEventListener("scroll", this.#avoidKeyboard);
  }

  #sighted({ isIntersecting, boundingClientRect }) {
    this.node.hidden = isIntersecting;
    this.node.classList.toggle("passed", boundingClientRect.top < 0);
  }

  // A phone's keyboard covers the foot of the page, just when the answer is changing.
  #avoidKeyboard = () => {
    const { height, offsetTop, scale } = visualViewport;
    this.node.style.bottom = scale > 1 ? "" : `${Math.max(0, innerHeight - height - offsetTop)}px`;
  };
}
