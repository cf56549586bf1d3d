// @ts-check
// What the parts of the question step share: menus of the deck's names, and sections that fold away.

import { select } from "../../lib/controls.js";
import { fill, h } from "../../lib/dom.js";

/**
 * @typedef {import("../../lib/store.js").Values} Values
 * @typedef {{name: string, count: number, isGroup: boolean}} Named
 * @typedef {{node: HTMLElement, paint: (values: Values, names: Named[], game: any, parts: any) => void}} Section
 */

/** @param {Named[]} names */
export function namesOnce(names) {
  return [...new Set(names.map(({ name }) => name))];
}

/**
 * A menu of names. Its options are replaced only when they differ, since that would close it.
 * @param {string} label
 * @param {(value: string) => void} onchange
 */
export function changingMenu(label, onchange) {
  const menu = select({ label, options: [], value: undefined, onchange });
  let offered = "";
  /** @type {(fixed: [string, string][], names: string[], value: string) => void} */
  menu.offer = (fixed, names, value) => {
    const options = new Map(fixed);
    for (const name of [...names, value]) if (!options.has(name)) options.set(name, name);
    const signature = JSON.stringify([...options]);
    const nodes = () => [...options].map(([option, text]) => h("option", { value: option }, text));
    if (signature !== offered) fill(menu, nodes());
    offered = signature;
    menu.show(value);
  };
  return menu;
}

/**
 * Controls that stay folded until they are asked for, or one of `keys` gets a value.
 * @param {any} page
 * @param {string} title
 * @param {string[]} keys
 * @param {...unknown} children
 */
export function folded(page, title, keys, ...children) {
  const node = page.more(keys, children);
  node.querySelector("summary").textContent = title;
  let opening = page.shelf?.openings;
  page.watch((/** @type {Values} */ values) => {
    if (opening !== page.shelf?.openings) node.open = keys.some((key) => key in values);
    opening = page.shelf?.openings;
  });
  return node;
}

/**
 * A switch with its label, and `show(isOn)`.
 * @param {string} label
 * @param {(isOn: boolean) => void} onchange
 */
export function labelledSwitch(label, onchange) {
  const toggle = h("input", { type: "checkbox", class: "switch", onchange: () => onchange(toggle.checked) });
  const node = h("label", { class: "cluster label" }, toggle, label);
  node.show = (/** @type {unknown} */ isOn) => (toggle.checked = Boolean(isOn));
  return node;
}

/** @param {string} [text] a repeatable parameter's value */
export function linesOf(text) {
  return text?.split("\n").filter((line) => line.trim()) ?? [];
}
