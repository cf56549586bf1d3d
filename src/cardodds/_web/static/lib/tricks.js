// @ts-check
// A board's double-dummy tricks and par, as hand records print them.

import { withSuits } from "./cards.js";
import { h } from "./dom.js";

/** @typedef {Record<string, Record<string, number>>} Tricks by declarer and strain: {N: {NT: 7, S: 10}} */

const SEATS = ["N", "S", "E", "W"];
const STRAINS = Object.entries({ NT: "NT", S: "♠", H: "♥", D: "♦", C: "♣" });
const FEWEST_FOR_A_CONTRACT = 7;

/**
 * @param {Tricks} tricks
 * @param {number} par North-South's score
 * @param {string} contracts
 */
export function trickTable(tricks, par, contracts) {
  const cell = (/** @type {number} */ taken) =>
    h("td", { class: taken < FEWEST_FOR_A_CONTRACT ? "muted" : "makes" }, String(taken));
  const row = (/** @type {string} */ seat) =>
    h(
      "tr",
      h("th", { scope: "row" }, seat),
      STRAINS.map(([strain]) => cell(tricks[seat][strain])),
    );
  const heads = STRAINS.map(([, shown]) => h("th", { scope: "col" }, withSuits(shown)));
  const said = par ? [`N-S ${par > 0 ? "+" : "−"}${Math.abs(par)}`, h("br"), contracts] : "Passed out";
  return h(
    "div",
    { class: "board-tricks" },
    h("table", { "aria-label": "Double-dummy tricks" }, h("tbody", h("tr", h("td"), heads), SEATS.map(row))),
    h("p", h("b", "Par "), said),
  );
}

/**
 * The same from a PBN game's tags, if it has them.
 * @param {Record<string, string>} tags
 */
export function trickTableOf({ DoubleDummyTricks: digits, OptimumScore, ParContract }) {
  if (!digits) return null;
  const row = (/** @type {number} */ seat) =>
    Object.fromEntries(STRAINS.map(([strain], at) => [strain, parseInt(digits[STRAINS.length * seat + at], 16)]));
  const tricks = Object.fromEntries(SEATS.map((seat, at) => [seat, row(at)]));
  return trickTable(tricks, Number(OptimumScore.split(" ")[1]), ParContract);
}
