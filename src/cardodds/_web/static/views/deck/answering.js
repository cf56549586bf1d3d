// The calls to `ask`: the question itself, its turn curve, and its table of counts, shown as one report.

import { sameName } from "../../lib/conditions.js";
import { asList } from "./edits.js";

export const CURVE_TURNS = "1..10";

/** A reply with the points of the turn `curve` beside it, or else a hint. */
export async function answerFor(values, deck, game, parts, call) {
  if (!values.question?.trim()) return "Add a condition to ask a question.";
  const asked = parameters(values, deck, game);
  const empty = emptyGroupIn([parts.question, asked.keep && parts.keep], deck);
  if (empty) return `No cards are in ${empty.name} yet. Tick them under “Cards and groups”.`;
  const reply = await call("ask", asked);
  const byTurn = game.has_turns ? await turnCurve(asked, values.turns, call) : null;
  const byCount = values.vary && (await call("ask", { ...asked, vary: values.vary, chance: values.chance }));
  const charted = [byCount, byTurn].filter(Boolean).map(({ report }) => report);
  const blocks = [
    byCount && values.chance && { type: "prose", title: "How many?", paragraphs: [byCount.report.headline] },
    ...charted.map((report) => report.blocks.find((block) => block.chart)),
    // Beside a chart, the table of yes and no adds nothing.
    ...reply.report.blocks.filter((block) => !charted.length || block.type !== "table" || block.title),
  ].filter(Boolean);
  const own = reply.report.assumptions;
  // The first thing that `vary` adds is how the deck changes. The rest is about a headline that is not shown.
  const varying = byCount ? addedTo(own, byCount.report.assumptions).slice(0, 1) : [];
  const assumptions = [...own, ...addedTo(own, byTurn?.report.assumptions ?? []), ...varying];
  return { ...reply, report: { ...reply.report, blocks, assumptions }, curve: byTurn?.answer.curve };
}

function parameters(values, deck, game) {
  // Only this game's, so that a mulligan set for another does not trouble the next list.
  const mulligan = game.mulligan;
  const fields = [
    ...["question", "known", "gone", "given"],
    ...(game.has_turns ? ["first", "extra_draws"] : []),
    ...(values[mulligan[0]] && !values.known ? mulligan : []),
    ...(game.usual_players ? ["players"] : []),
    ...(deck.game ? [] : ["hand"]),
  ];
  const given = Object.fromEntries(fields.map((name) => [name, values[name]]));
  return { ...given, game: deck.game, deck: asList(deck) };
}

function emptyGroupIn(parts, { cards, groups }) {
  const rows = parts.flatMap((each) => each || []);
  const isEmpty = ({ name }) => !cards.some((card) => card.groups.includes(name));
  return groups.filter(isEmpty).find((group) => rows.some(({ name }) => sameName(name, group.name)));
}

async function turnCurve(asked, turns, call) {
  try {
    return await call("ask", { ...asked, turns: turns ?? CURVE_TURNS });
  } catch (error) {
    // Some questions, such as one about the prizes, have no curve. That is a fault only if one was asked for.
    if (turns || !["conflict", "impossible", "invalid"].includes(error.code)) throw error;
    return null;
  }
}

/** The sentences that say something new, and not the same with other numbers. */
function addedTo(known, sentences) {
  const shape = (sentence) => sentence.replace(/\d+( cards?)?/g, "");
  return sentences.filter((sentence) => !known.map(shape).includes(shape(sentence)));
}
