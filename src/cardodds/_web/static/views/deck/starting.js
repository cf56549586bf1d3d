// A new list under a question that was put to another one.

import { sameName } from "../../lib/conditions.js";
import { GAMES } from "../../lib/games.js";
import { EXAMPLES } from "./examples.js";

const OF_A_QUESTION = ["keep", "down_to", "bottom", "hold", "vary", "chance", "known", "gone", "given", "held", "decide", "effect"];
const OFFERED = [...EXAMPLES.map(({ values }) => values), ...Object.values(GAMES).flatMap(({ lists }) => lists ?? [])];

/** Whether a question has rows, all about this deck. One that rows cannot show is taken on trust. */
export function fits(rows, { groups }) {
  const isKnown = (row) => row.group || row.card || groups.some(({ name }) => sameName(name, row.name));
  return !rows || (rows.length > 0 && rows.every(isKnown));
}

/** Whether the page put this question. The user's own is never replaced unasked. */
export function wasOffered(question) {
  return OFFERED.some((values) => values.question === question);
}

/** Whether a fresh start would take nothing but the question. */
export function isBare(values) {
  return !OF_A_QUESTION.some((name) => name in values);
}

/** The question and its settings, as changes that bring them back. */
export function questionOf(values) {
  return Object.fromEntries(["question", ...OF_A_QUESTION].map((name) => [name, values[name] ?? null]));
}

/** The changes that put the game's first question, and leave nothing of the last one or of an example. */
export function freshStart({ groups }, game) {
  const isAnExamples = OFFERED.some((values) => values.groups === groups);
  const cleared = [...OF_A_QUESTION, ...(isAnExamples ? ["groups"] : [])].map((name) => [name, null]);
  return { ...Object.fromEntries(cleared), question: game.lists.question };
}
