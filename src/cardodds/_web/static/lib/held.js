// @ts-check
// Changing and writing a pile's cards for a picker. A card is like "AS", or "XS" for a small spade.
// Only the library reads them.

import { RANKS, SUITS } from "./cards.js";

const BRIDGE_HAND = 13;

/**
 * The cards after a tap, or null if there is no room. In a full pile a card takes the place of an x.
 * @param {string[]} cards
 * @param {string} card
 * @param {number} size
 */
export function toggled(cards, card, size) {
  if (cards.includes(card)) return cards.filter((each) => each !== card);
  if (cards.length < size) return [...cards, card];
  const spot = cards.indexOf(`X${card[1]}`);
  return spot < 0 ? null : cards.map((each, place) => (place === spot ? card : each));
}

/**
 * A bridge hand as AKx.Q2.., and any other pile as AhKh.
 * @param {string[]} cards
 * @param {number} size
 */
export function cardsText(cards, size) {
  if (size !== BRIDGE_HAND || !cards.length) return cards.map((card) => card[0] + card[1].toLowerCase()).join("");
  const holding = (/** @type {{letter: string}} */ { letter }) =>
    [...`${RANKS}X`].flatMap((rank) => cards.filter((card) => card === rank + letter).map(() => rank));
  return SUITS.map((suit) => holding(suit).join("").replaceAll("X", "x")).join(".");
}
