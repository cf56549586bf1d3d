// Writes the common questions, "at least 3 lands by turn 3", from rows. Only the library reads a question.
//
// A row is {join: "and" | "or" | "different", how, count, high, name, turn, pile}. `name` is as the language writes it.
// One that the library has read also has the `group` or `card` that the name means in the deck.

import { fetchCatalog } from "./api.js";

const SIGNS = { "at least": ">=", exactly: "==", "at most": "<=" };
const RESERVED = new RegExp(`^(${(await fetchCatalog()).reserved_words.join("|")}|\\d+)$`, "i");

export const COMPARISONS = [...Object.keys(SIGNS), "between"];

/** A card goes in quotes. A group goes without if it can, which tells it from a card of its name. */
export function written({ name, isGroup }) {
  if (!isGroup || !/^[\p{L}\p{N}_]+( [\p{L}\p{N}_]+)*$/u.test(name) || RESERVED.test(name)) {
    return `"${name.replace(/["“”„]/g, "")}"`;
  }
  return name.split(" ").some((word) => RESERVED.test(word)) ? name.replaceAll(" ", "_") : name;
}

export function lettersOf(name) {
  const plain = name.normalize("NFKD").toLowerCase().replaceAll("æ", "ae");
  return plain.replace(/[^\p{L}\p{N}+]/gu, "");
}

/** Whether two names are one, whatever their case, accents, punctuation and number. */
export function sameName(one, other) {
  return lettersOf(one).replace(/s$/, "") === lettersOf(other).replace(/s$/, "");
}

/** The library's parts of one of the values, or undefined while `read` is about an earlier text. */
export function partsOf(read, name, values) {
  if (!values[name]?.trim()) return [];
  return read?.values[name] === values[name] ? read[name] : undefined;
}

export function textOf(rows) {
  // Brackets tell the library that a row with no deadline is meant to have none.
  const hasStart = rows.some(({ turn }) => turn === null);
  const bare = (run) => (run.length > 1 ? distinctText(run) : rowText(run[0]));
  const text = (run) => (hasStart && run[0].turn !== null ? `(${bare(run)})` : bare(run));
  return runsOf(rows)
    .map((run, place) => (place ? `${run[0].join} ` : "") + text(run))
    .join(" ");
}

/** Rows that are joined by "different" are one run, in which no card counts twice. */
export function runsOf(rows) {
  const runs = [];
  for (const row of rows) {
    if (row.join === "different" && runs.length) runs.at(-1).push(row);
    else runs.push([row]);
  }
  return runs;
}

function distinctText(run) {
  const roles = run.flatMap(({ count, name }) => Array(count).fill(name));
  return `distinct(${roles.join(", ")})${run[0].turn === null ? "" : ` by turn ${run[0].turn}`}`;
}

function rowText({ how, count, high, name, turn, pile }) {
  const what = !pile ? name : name.startsWith('"') ? `count(${name}, ${pile})` : `${name}(${pile})`;
  const test = how === "between" ? `in ${count}..${Math.max(count, high)}` : `${SIGNS[how]} ${count}`;
  return `${what} ${test}${turn === null ? "" : ` by turn ${turn}`}`;
}
