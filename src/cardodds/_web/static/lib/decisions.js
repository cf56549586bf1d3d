// @ts-check
// The Contract and Opening lead views: one table of hands, and choices that are tried on the same deals.

import { row } from "./controls.js";
import { h } from "./dom.js";
import { seatTable } from "./seat-table.js";

/**
 * @typedef {import("./page.js").Page & {own: {table?: ReturnType<typeof seatTable>}}} Page
 * @typedef {object} Decision
 * @property {string} name the calculator
 * @property {string} intro
 * @property {string} first the parameter that names the contracts
 * @property {string} placeholder
 * @property {string} hint what to do while that is blank
 * @property {string[][]} aims the values of `scoring`, with their labels
 */

const VULNERABLE = [
  ["none", "None"],
  ["ns", "N-S"],
  ["ew", "E-W"],
  ["both", "Both"],
];
const SIDES = VULNERABLE.slice(1, 3);

/**
 * @param {Page} page
 * @param {Decision} decision
 */
function form(page, { first, placeholder, aims }) {
  const table = (page.own.table = seatTable(page, "given"));
  const help = "Type your hand at your seat, and what the auction showed at the others.";
  const hasSide = "side" in page.parameters;
  return [
    page.field(first, { placeholder }),
    row(
      page.field("vulnerable", { help: "", options: VULNERABLE }),
      page.field("scoring", { help: "", options: aims }),
    ),
    page.slot([], { label: "The hands" }, h("p", { class: "help" }, help), table.node),
    page.field("known", { mono: true, help: "The cards above, a seat to a line. Or paste a whole deal." }),
    page.field("given", { mono: true, rows: 3, help: "The ranges above, and any other condition, as in Ask." }),
    page.more(
      ["side", "n", "seed", "time_limit"],
      hasSide ? page.field("side", { options: SIDES, placeholder: "The one whose cards are known" }) : [],
      row(
        page.field("n", { help: "", placeholder: "As needed", high: page.limits.deals }),
        page.field("seed", { help: "", stepper: false }),
      ),
      page.field("time_limit", { help: "More time gives narrower intervals." }),
    ),
  ];
}

/** @param {Decision} decision */
export function decisionView(decision) {
  const { name, intro, first, hint } = decision;
  return {
    calculators: [name],
    intro,
    wide: true,
    form: (/** @type {Page} */ page) => form(page, decision),

    /**
     * The library's first example is exact and quick. A player starts from one hand and an auction.
     * @param {Record<string, {examples: object[]}>} calculators
     */
    examples: ({ [name]: { examples } }) => [...examples.slice(1), examples[0]],

    /**
     * @param {Page} page
     * @param {(calculator: string, values: object) => Promise<object>} call
     */
    async answer(page, call) {
      const { values } = page;
      await page.own.table?.read(call);
      if (!values[first]?.trim()) return hint;
      // A number of deals lifts the library's time limit, and the server would then give nothing.
      return call(name, { time_limit: values.n && page.limits.time_limit, ...values });
    },
  };
}
