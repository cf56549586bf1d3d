// Boards as bridge books print them: North at the top, round a table that shows the vulnerability.

import { handDiagram } from "../../lib/cards.js";
import { h } from "../../lib/dom.js";

const SEATS = ["North", "East", "South", "West"];
const VULNERABLE = {
  None: { words: "None vul", seats: "" },
  NS: { words: "N-S vul", seats: "NS" },
  EW: { words: "E-W vul", seats: "EW" },
  All: { words: "Both vul", seats: "NESW" },
};

/** The tags of each game in a report's PBN, and the points of its hands. */
export function readBoards({ verbatim, points }) {
  const tagsOf = (game) => [...game.matchAll(/^\[(\w+) "(.*)"\]$/gm)].map((tag) => tag.slice(1));
  return (verbatim ?? "")
    .split("\n\n")
    .map((game) => Object.fromEntries(tagsOf(game)))
    .filter((tags) => tags.Deal)
    .map((tags, place) => ({ ...tags, points: points[place] }));
}

export function boardDiagram({ Board, Dealer, Vulnerable, Deal, Description, points, tricks }) {
  const { words, seats } = VULNERABLE[Vulnerable];
  const hands = Deal.slice("N:".length).split(" ");
  const compass = SEATS.map(([letter]) =>
    h("span", { class: `${letter}${seats.includes(letter) ? " vulnerable" : ""}` }, letter),
  );
  return h(
    "article",
    { class: "board", "aria-label": `Board ${Board}` },
    h(
      "header",
      h("h3", `Board ${Board}`),
      h("p", `${SEATS.find((seat) => seat[0] === Dealer)} deals`),
      h("p", words),
    ),
    SEATS.map((seat, place) => seatedHand(seat, hands[place], points[place])),
    h("div", { class: "compass", "aria-hidden": true }, compass),
    tricks,
    Description && h("p", { class: "board-type mono muted" }, Description),
  );
}

function seatedHand(seat, hand, points) {
  return h(
    "div",
    { class: `seat ${seat.toLowerCase()}` },
    h("p", { class: "seat-name" }, h("b", seat), ` ${points} HCP`),
    handDiagram(hand),
  );
}
