// @ts-check
// The menu: a row of games, and under it the views of the open one.

import { fill, h } from "./dom.js";

/**
 * Each key is a folder in views/. Links hold the keys, so those never change.
 * @type {Record<string, Record<string, string>>}
 */
const GROUPS = {
  Bridge: {
    split: "Trump split",
    suit: "Suit play",
    table: "Hand odds",
    deals: "Deals",
    contract: "Contract",
    lead: "Opening lead",
    record: "Hand record",
  },
  Decks: { deck: "Deck", mana: "Mana" },
  Poker: { poker: "Poker equity" },
  "Any game": { ask: "Ask", draw: "Draw" },
};

/** @type {Record<string, string>} */
export const TITLES = Object.assign({}, ...Object.values(GROUPS));

export class Menu {
  #node;
  #groups;

  /**
   * @param {HTMLElement} node
   * @param {string[]} present the views that this release has
   */
  constructor(node, present) {
    this.#node = node;
    this.#groups = Object.entries(GROUPS)
      .map(([title, views]) => ({ title, ids: Object.keys(views).filter((id) => present.includes(id)) }))
      .filter(({ ids }) => ids.length)
      .map((group) => ({ ...group, last: group.ids[0] }));
    this.mark(null);
  }

  /**
   * Shows which view is open. A game's link leads to the view of it that was open last.
   * @param {string | null} open
   */
  mark(open) {
    const current = this.#groups.find(({ ids }) => open && ids.includes(open));
    if (current && open) current.last = open;
    /** @type {(id: string, words: string, role: string) => Element} */
    const link = (id, words, role) =>
      h(
        "a",
        {
          href: `#/v1/${id}`,
          "data-key": words,
          "aria-current": id === open ? role : null,
          // Following it would add a step to the history that Back seems to ignore.
          onclick: (/** @type {MouseEvent} */ event) =>
            id === open && !(event.ctrlKey || event.metaKey || event.shiftKey) && event.preventDefault(),
        },
        words,
      );
    const games = this.#groups.map(({ title, last }) => link(last, title, "true"));
    const views = current?.ids.map((id) => link(id, TITLES[id], "page")) ?? [];
    fill(this.#node, h("div", { class: "games" }, games), views.length > 1 && h("div", { class: "views" }, views));
  }
}
