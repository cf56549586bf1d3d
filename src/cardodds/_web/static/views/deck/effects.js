// @ts-check
// What cards do, as rows of controls. The text in `effect` is the only state: the library reads the rows from it.

import { partsOf, sameName, written } from "../../lib/conditions.js";
import { iconButton, select } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";
import { changingMenu, folded } from "./menus.js";

/**
 * @typedef {import("./menus.js").Named} Named
 * @typedef {"draw" | "see" | "search" | "wheel"} Action
 * @typedef {{cards: string, action: Action, number: number, take: number, targets: string, once: boolean,
 *   no_draws: boolean}} Effect
 */

const MOST_CARDS = 20;
const LABEL = "What your cards do";
const HELP = "You play them as well as you can without seeing the deck. They cost no mana.";
const NOT_ROWS = "The controls cannot show these effects. They are under “More options”, as text.";
const ACTIONS = { draw: "draws", see: "looks at", search: "searches for", wheel: "swaps the hand for" };
const USUAL_NUMBER = { draw: 2, see: 3, search: 1, wheel: 7 };

/**
 * @param {any} page
 * @returns {import("./menus.js").Section}
 */
export function effectsSection(page) {
  /** @type {{text?: string, effects: Effect[]}} What the controls wrote, which need not be read again. */
  let own = { effects: [] };
  /** @type {Effect[] | null | undefined} */
  let shown;
  let drawn = "";
  /** @param {Effect[]} effects */
  const write = (effects) => {
    own = { text: effects.map(textOf).join("\n"), effects };
    page.set({ effect: own.text });
  };
  const plain = { number: USUAL_NUMBER.draw, take: 1, targets: "", once: false, no_draws: false };
  const adder = changingMenu("Add an effect", (cards) => write([...(shown ?? []), { cards, action: "draw", ...plain }]));
  const rows = h("fieldset", { class: "field effects" });
  const slot = page.slot("effect", { label: LABEL, help: HELP }, rows, adder);
  return {
    node: folded(page, "Draw and search effects", ["effect"], slot),
    paint(values, names, _, parts) {
      const effects = (shown = own.text === values.effect ? own.effects : partsOf(parts, "effect", values));
      adder.offer([["", "Add an effect for…"], ...names.map(optionOf)], [], "");
      // A change to the rows of an earlier text would overwrite what was typed since.
      rows.disabled = adder.disabled = !effects;
      const signature = JSON.stringify([effects, names.map(optionOf)]);
      if (effects === undefined || signature === drawn) return;
      drawn = signature;
      /** @type {(effect: Effect, place: number, all: Effect[]) => Element} */
      const row = (effect, place, all) =>
        rowOf(effect, place, names, (next) => {
          write(all.toSpliced(place, 1, ...(next ? [next] : [])));
          if (!next) adder.focus();
        });
      fill(rows, effects?.map(row) ?? h("p", { class: "help" }, NOT_ROWS));
    },
  };
}

/** @param {Effect} effect */
function textOf({ cards, action, number, take, targets, once, no_draws }) {
  const what = {
    draw: `draw ${number}`,
    see: `see ${number} take ${take}`,
    search: `search ${targets}`,
    wheel: `discard hand, draw ${number}`,
  }[action];
  return `${cards}: ${[what, once && "once", no_draws && "no draws"].filter(Boolean).join(", ")}`;
}

/** @param {Named} named */
function optionOf(named) {
  return [written(named), named.isGroup ? `${named.name} (group)` : named.name];
}

/** @type {(effect: Effect, place: number, names: Named[], change: (next: Effect | null) => void) => Element} */
function rowOf(effect, place, names, change) {
  const { action } = effect;
  /** @type {(key: string, label: string, options: unknown[], value: unknown, read: (value: any) => object) => Element} */
  const menu = (key, label, options, value, read) => {
    const onchange = (/** @type {string} */ chosen) => change({ ...effect, ...read(chosen) });
    const node = select({ label: `${label}, effect ${place + 1}`, options, value, onchange });
    node.dataset.key = `${key} ${place}`;
    node.classList.add(key);
    return node;
  };
  /** @type {(key: "cards" | "targets", label: string) => Element} */
  const name = (key, label) => {
    const [options, typed] = [names.map(optionOf), effect[key]];
    const known = options.find(([value]) => value === typed) ?? options.find(([value]) => sameName(value, typed));
    return menu(key, label, known ? options : [typed, ...options], known?.[0] ?? typed, (value) => ({ [key]: value }));
  };
  /** @type {(key: "number" | "take", label: string, low: number, high: number) => Element} */
  const number = (key, label, low, high) => {
    const options = Array.from({ length: high - low + 1 }, (_, step) => low + step);
    return menu(key, label, options, effect[key], (value) => ({ [key]: Number(value) }));
  };
  /** @type {(key: "once" | "no_draws", label: string) => Element} */
  const limit = (key, label) => {
    const onchange = () => change({ ...effect, [key]: !effect[key] });
    const box = h("input", { type: "checkbox", checked: effect[key], "data-key": `${key} ${place}`, onchange });
    return h("label", box, label);
  };
  const act = (/** @type {Action} */ next) => ({
    action: next,
    number: USUAL_NUMBER[next],
    take: 1,
    targets: effect.targets || written(names.find(({ count }) => count) ?? names[0]),
  });
  return h(
    "div",
    { class: "inset effect" },
    h("div", name("cards", "Card"), iconButton("close", `Remove effect ${place + 1}`, () => change(null))),
    h(
      "div",
      menu("action", "What it does", Object.entries(ACTIONS), action, act),
      action === "search" ? name("targets", "What it finds") : number("number", "Cards", effect.take, MOST_CARDS),
      action === "see" && h("span", "and takes", number("take", "Cards taken", 1, effect.number)),
    ),
    h("div", limit("once", "Once a turn"), limit("no_draws", "No draw effects that turn")),
  );
}
