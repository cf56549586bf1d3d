// @ts-check
// A long line as a tree: what follows on from a paragraph opens under it.

import { panel } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";

/** @param {string} paragraph two leading spaces nest it one level */
const depthOf = (paragraph) => paragraph.search(/\S|$/) / 2;

/**
 * @param {string[]} paragraphs
 * @returns {HTMLElement[]}
 */
function branches(paragraphs) {
  if (!paragraphs.length) return [];
  const [first, ...rest] = paragraphs;
  const next = rest.findIndex((each) => depthOf(each) <= depthOf(first));
  const under = next < 0 ? rest : rest.slice(0, next);
  const node = under.length
    ? h("details", { class: "branch" }, h("summary", first.trim()), branches(under))
    : h("p", { class: "prose" }, first.trim());
  return [node, ...branches(rest.slice(under.length))];
}

/** @param {{ title: string, paragraphs: string[] }} block */
export function lineTree({ title, paragraphs }) {
  return panel(title, branches(paragraphs));
}
