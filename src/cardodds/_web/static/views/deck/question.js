// The form's last step: the question, the turns and the mulligans.

import { questionBuilder } from "../../lib/builder.js";
import { partsOf } from "../../lib/conditions.js";
import { chip, row, select, textBox } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { orderField } from "../../lib/games.js";
import { CURVE_TURNS } from "./answering.js";
import { fits, freshStart } from "./starting.js";

const MORE = {
  known: {
    label: "A hand already kept",
    rows: 1,
    placeholder: "2 Lands, 5 other",
    help: "With this, no mulligan is counted.",
  },
  gone: { placeholder: "3 Lands", help: "Cards seen to leave the deck." },
  given: {},
  extra_draws: {},
  turns: { placeholder: CURVE_TURNS, help: "" },
};
const MULLIGAN = "Mulligan bad hands";
const STAND_INS = { keep: MULLIGAN, group: "Cards and groups" };
const HOLD = { label: "Hold in the mulligan", none: "No mulligan", help: "Every other card is thrown back." };
const BOTTOM = { label: "Bottom first", none: "Spare cards" };

export class QuestionStep {
  #page;
  #deck;
  #game;
  #parts;
  #painters = [];

  constructor(page) {
    this.#page = page;
    const plain = (name, placeholder) => page.field(name, { placeholder, help: "" });
    const players = plain("players", "");
    this.#painters.push((_, __, game) => (players.control.placeholder = game.usual_players ?? ""));
    this.nodes = [
      page.slot("question", { label: "The chance of having", standsFor: STAND_INS }, this.#builder("question"), this.#starter()),
      row(
        this.#when((game) => game.has_turns, orderField(page)),
        this.#when((game) => game.usual_players, players),
        this.#when(() => !this.#deck.game, plain("hand", "5")),
      ),
      this.#wholeHandMulligan(),
      this.#whenMulliganHas("hold", this.#picker("hold", HOLD)),
      this.#vary(),
      page.more(
        Object.keys(MORE),
        page.field("question", { label: "The question as text", rows: 2, mono: true, help: "" }),
        Object.entries(MORE).map(([name, overrides]) => page.field(name, overrides)),
      ),
    ];
  }

  show(deck, game, parts) {
    this.#parts = parts;
    this.#deck = deck;
    this.#game = game;
    const named = (isGroup) => (each) => ({ name: each.name, count: each.count, isGroup });
    const names = [...deck.groups.map(named(true)), ...deck.cards.map(named(false))];
    for (const paint of this.#painters) paint(this.#page.values, names, game);
  }

  #when(applies, node) {
    this.#painters.push((values, _, game) => (node.hidden = !applies(game, values)));
    return node;
  }

  #whenMulliganHas(field, node) {
    return this.#when((game) => game.mulligan.includes(field), node);
  }

  #builder(name) {
    const label = this.#page.parameters[name].label;
    const builder = questionBuilder({ label, onchange: (text) => this.#page.set({ [name]: text }) });
    this.#painters.push((values, names, game) => {
      const choices = name === "keep" ? { names } : { names, piles: game.piles, turns: game.has_turns };
      builder.show(values[name], partsOf(this.#parts, name, values), choices);
    });
    return builder;
  }

  /** A way out where the question is blank, or is still about the list that was here before. */
  #starter() {
    const node = chip("", () => this.#page.set(freshStart(this.#page.values, this.#game)));
    node.hidden = true;
    this.#painters.push((values) => {
      const rows = partsOf(this.#parts, "question", values);
      if (rows === undefined || !this.#parts?.deal) return;
      node.hidden = fits(rows, this.#deck);
      fill(node, `Start with: ${this.#parts.deal.first_question}`);
    });
    return node;
  }

  #wholeHandMulligan() {
    const page = this.#page;
    const onchange = () => page.set({ keep: toggle.checked ? this.#game.lists.keep : null });
    const toggle = h("input", { type: "checkbox", class: "switch", onchange });
    page.watch((values) => (toggle.checked = Boolean(values.keep)));
    const lowest = page.field("down_to", { placeholder: "5", high: 7, help: "" });
    const policy = h(
      "div",
      { class: "stack" },
      page.slot("keep", { label: "Keep a hand with" }, this.#builder("keep")),
      this.#whenMulliganHas("down_to", row(lowest, this.#picker("bottom", BOTTOM))),
    );
    const node = h(
      "div",
      { class: "stack" },
      h("label", { class: "cluster label" }, toggle, MULLIGAN),
      this.#when((_, values) => values.keep, policy),
    );
    return this.#whenMulliganHas("keep", node);
  }

  /** A list of cards and groups, each a chip that a tap takes out again. */
  #picker(name, words) {
    const picked = () => this.#page.values[name]?.split(";") ?? [];
    const set = (list) => this.#page.set({ [name]: list.join(";") });
    const menu = changingMenu(words.label, (one) => set([...picked(), one]));
    const chips = h("div", { class: "cluster" });
    const chipFor = (one) => {
      const drop = () => {
        set(picked().filter((each) => each !== one));
        menu.focus();
      };
      return chip(`${one} ×`, drop, { "aria-label": `Remove ${one}`, "data-key": one });
    };
    this.#painters.push((_, names) => {
      const others = namesOnce(names).filter((each) => !picked().includes(each));
      menu.offer([["", picked().length ? "Add another…" : words.none]], others, "");
      fill(chips, picked().map(chipFor));
    });
    return this.#page.slot(name, words, menu, chips);
  }

  /** `vary` is written as for the command, Lands or Lands=20..28, and has a control for each half. */
  #vary() {
    const page = this.#page;
    const label = "Compare counts of";
    const halves = () => (page.values.vary ?? "").match(/^(.*?)(?:=([^=]*))?$/s).slice(1);
    const menu = changingMenu(label, (vary) => page.set({ vary }));
    const onchange = (counts, how) =>
      page.set({ vary: halves()[0] + (counts && `=${counts.replaceAll("=", "")}`) }, how);
    const box = textBox({ "aria-label": "Counts", placeholder: "Such as 20..28", onchange });
    const fixed = [
      ["", "Nothing"],
      ["deck", "The deck's size"],
    ];
    this.#painters.push((_, names) => {
      const [name, counts] = halves();
      menu.offer(fixed, namesOnce(names), name);
      box.show(counts);
    });
    const range = page.slot([], { label: "Counts" }, box);
    const chance = page.field("chance", { placeholder: "Such as 90%", help: "" });
    return h(
      "div",
      { class: "stack" },
      page.slot("vary", { label }, menu),
      this.#when((_, values) => values.vary, row(range, chance)),
    );
  }
}

function namesOnce(names) {
  return [...new Set(names.map(({ name }) => name))];
}

/** A menu of names. Its options are replaced only when they differ, since that would close it. */
function changingMenu(label, onchange) {
  const menu = select({ label, options: [], onchange });
  let offered = null;
  menu.offer = (fixed, names, value) => {
    const options = new Map([...fixed, ...names.map((name) => [name, name])]);
    if (!options.has(value)) options.set(value, value);
    const signature = JSON.stringify([...options]);
    const nodes = () => [...options].map(([option, text]) => h("option", { value: option }, text));
    if (signature !== offered) fill(menu, nodes());
    offered = signature;
    menu.show(value);
  };
  return menu;
}
