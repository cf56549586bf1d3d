// @ts-check
// A known opening hand, picked card by card. `held` has a line for each card, as a question writes it.

import { written } from "../../lib/conditions.js";
import { chip } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { changingMenu, folded, labelledSwitch, linesOf } from "./menus.js";

const OTHER = "other";
const ANY_OTHER = "A card that does not matter";
const TITLE = "Start from a known hand";
const LABEL = "Cards in your hand";

/**
 * The lines of `known`, with the hand that was picked.
 * @param {import("./menus.js").Values} values
 */
export function knownOf({ known, held }) {
  const cards = linesOf(held);
  const batches = [...new Set(cards)].map((name) => `${cards.filter((each) => each === name).length} ${name}`);
  return [known, batches.join(", ")].filter(Boolean).join("\n");
}

/**
 * @param {any} page
 * @returns {import("./menus.js").Section}
 */
export function handSection(page) {
  const held = () => linesOf(page.values.held);
  const menu = changingMenu(LABEL, (name) => page.set({ held: [...held(), name] }));
  const chips = h("div", { class: "cluster" });
  /** @type {(card: string, place: number) => Element} */
  const chipFor = (card, place) => {
    const drop = () => {
      page.set({ held: held().toSpliced(place, 1) });
      menu.focus();
    };
    const name = card === OTHER ? "Other" : card.replaceAll('"', "");
    const attributes = { pressed: undefined, "aria-label": `Remove ${name}` };
    return chip(`${name} ×`, drop, attributes);
  };
  const decide = labelledSwitch("Keep it, or mulligan?", (isOn) => page.set({ decide: isOn ? "true" : null }));
  const help = "Cards that you leave out are dealt at random. The hand counts as kept, unless you ask below.";
  const slot = page.slot("held", { label: LABEL, help }, menu, chips);
  const node = folded(page, TITLE, ["held", "decide"], slot, decide);
  return {
    node,
    paint(values, names, game, parts) {
      fill(node.firstChild, TITLE, game.mulligan.length > 0 && ": keep or mulligan?");
      const isLeft = (/** @type {import("./menus.js").Named} */ each) =>
        each.count > held().filter((card) => card === written(each)).length;
      const options = names.filter(isLeft).map((each) => [written(each), each.isGroup ? `Any of ${each.name}` : each.name]);
      menu.offer([["", `Add card ${held().length + 1}…`], [OTHER, ANY_OTHER], ...options], [], "");
      const hand = parts?.deal?.places.find((/** @type {{name: string}} */ { name }) => name === "hand");
      menu.hidden = held().length >= hand?.size;
      fill(chips, held().map(chipFor));
      decide.hidden = !game.mulligan.length || !knownOf(values);
      decide.show(values.decide);
    },
  };
}
