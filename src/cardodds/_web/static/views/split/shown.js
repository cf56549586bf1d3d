// @ts-check
// The cards that each opponent has shown in other suits. The text of `shown` is the only state: "7,2".

import { row, stepper } from "../../lib/controls.js";
import { h, uniqueId } from "../../lib/dom.js";

/**
 * Call `node.show(labels)` with the game's names for West and East.
 * @param {any} page
 */
export function shownCards(page) {
  let own = "";
  /** @type {(typed: string, how: object) => void} */
  const onchange = (_, how) => {
    const numbers = boxes.map(({ control }) => control.value.trim());
    own = numbers.some(Boolean) ? numbers.map((number) => number || "0").join() : "";
    page.set({ shown: own }, how);
  };
  /** @type {any[]} */
  const boxes = [0, 1].map(() =>
    stepper(/** @type {any} */ ({ id: uniqueId(), placeholder: "0", high: 13, onchange })),
  );
  const labels = boxes.map(({ control }) => h("label", { class: "label", for: control.id }));
  page.watch((/** @type {Record<string, string>} */ { shown = "" }) => {
    // A box that has just been emptied must not get its 0 back under the user's fingers.
    if (shown === own) return;
    own = shown;
    const numbers = shown.match(/\d+/g) ?? [];
    boxes.forEach((box, seat) => box.show(numbers[seat]));
  });
  const node = row(boxes.map((box, seat) => h("div", { class: "field" }, labels[seat], box)));
  node.show = (/** @type {string[]} */ names) => labels.forEach((label, seat) => (label.textContent = names[seat]));
  return node;
}
