// @ts-check
// Line numbers for a script's box. They belong to an unseen copy of the text, which lies under the box and
// wraps as it does. The copy also gives the box its height.

import { h } from "../../lib/dom.js";

/**
 * Puts the box in a frame. `box.showLine(index)` then marks a line and scrolls the frame to it.
 * @param {HTMLTextAreaElement & {showLine?: (index: number) => void}} box
 * @returns {() => void} to be called whenever the text has changed
 */
export function numberLines(box) {
  const lines = h("div", { class: "script-lines mono", "aria-hidden": true });
  const sheet = h("div", lines);
  const frame = h("div", { class: "script-box" }, sheet);
  box.replaceWith(frame);
  sheet.append(box);
  const unmark = () => lines.querySelector(".faulty")?.classList.remove("faulty");
  box.showLine = (index) => {
    const line = lines.children[index];
    unmark();
    line.classList.add("faulty");
    frame.scrollTop = line.offsetTop - frame.clientHeight / 2;
  };
  return () => {
    const texts = box.value.split("\n");
    const nodes = [...lines.children];
    unmark();
    for (const node of nodes.slice(texts.length)) node.remove();
    texts.forEach((text, index) => {
      const node = nodes[index] ?? lines.appendChild(h("div"));
      if (node.textContent !== text) node.textContent = text;
    });
  };
}
