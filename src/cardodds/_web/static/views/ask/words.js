// What completion offers: the language's words, and the names of the deal in hand.

import { written } from "../../lib/conditions.js";

/** Choices for `complete`: {text, hint, isPile}. */
export function wordsFor({ groups, places, words }) {
  const cards = (count) => `${count} ${count === 1 ? "card" : "cards"}`;
  return [
    ...groups.map(({ name, count }) => ({ text: written({ name, isGroup: true }), hint: cards(count) })),
    ...places.map(({ name, size }) => ({ text: name, hint: `pile of ${cards(size)}`, isPile: true })),
    ...words,
  ];
}
