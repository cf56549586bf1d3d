// The calls to `ask`: the question itself, its turn curve, other counts and a second deck, shown as one report.

import { sameName } from "../../lib/conditions.js";
import { asList } from "./edits.js";
import { knownOf } from "./hand.js";
import { linesOf } from "./menus.js";

export const BEST = "best";
const LAST_TURN = 10;
const TURNS_AFTER = 2;
const BRIEF_SECONDS = "3";
export const CURVE_TURNS = `1..${LAST_TURN}`;

/** A reply with the points of the turn `curve` beside it, or else a hint. */
export async function answerFor(values, deck, game, parts, call) {
  if (!values.question?.trim()) return "Add a condition to ask a question.";
  const asked = parameters(values, deck, game);
  const empty = emptyGroupIn([parts.question, asked.keep && parts.keep], deck);
  if (empty) return `No cards are in ${empty.name} yet. Tick them under “Cards and groups”.`;
  const { vary, compare, turns, worth } = values;
  const isGrid = linesOf(vary).length > 1;
  const chance = isGrid ? undefined : values.chance;
  // What the headline answers is asked first, since that is what shows while the rest is on its way.
  const byCount = vary && (isGrid || chance) && (await call("ask", { ...asked, vary, chance }));
  const plain = await call("ask", { ...asked, compare, worth: isGrid ? undefined : worth });
  const byTurn = game.has_turns ? await turnCurve({ ...asked, compare }, turns, parts.question, plain, call) : null;
  const nearby = vary && !byCount && (await call("ask", { ...asked, vary }));
  const overTime = nearby && turns && byTurn && (await call("ask", { ...asked, vary, turns }));
  const lead = byCount || plain;
  const asItIs = byCount && { type: "prose", title: "As the deck is", paragraphs: [plain.report.headline] };
  const counts = byCount || nearby;
  const isOfCounts = ({ type, title }) => type === "table" || title === "The best split";
  const charts = [
    ...(byCount && !isGrid ? [asItIs] : []),
    ...(counts ? counts.report.blocks.filter((block) => block.chart || (isGrid && isOfCounts(block))) : []),
    ...(isGrid && compare ? [asItIs] : []),
    overTime && { ...overTime.report.blocks.find((block) => block.chart), title: "By count and turn" },
    byTurn && { ...byTurn.chart, title: byTurn.chart.title + (byCount ? ", as the deck is" : "") },
  ].filter(Boolean);
  // Beside a chart, the table of yes and no adds nothing, and nor does a second one of the same title.
  const isSpare = ({ type, title }) => type === "table" && charts.some((chart) => !title || chart.title.startsWith(title));
  const rest = plain.report.blocks.filter((block) => !isSpare(block));
  // What the report has to say in words, and the tables that those words are about, come before the charts.
  const blocks = rest.toSpliced(rest.findLastIndex(({ type }) => type === "prose") + 1, 0, ...charts);
  const reports = [lead, plain, counts].filter(Boolean).map(({ report }) => report);
  const assumptions = [...reports, byTurn?.report].reduce((all, each) => [...all, ...addedTo(all, each?.assumptions)], []);
  const warnings = [...new Set(reports.flatMap((report) => report.warnings))];
  const doubts = Object.assign({}, ...reports.map((report) => report.doubts));
  return { ...lead, report: { ...lead.report, blocks, assumptions, warnings, doubts }, curve: byTurn?.answer.curve };
}

function parameters(values, deck, game) {
  // Only this game's, so that a mulligan set for another does not trouble the next list.
  const mulligan = game.mulligan;
  const asksCastable = /castable/i.test([values.question, values.given, values.keep].join());
  const known = knownOf(values);
  const decides = known && values.decide && mulligan.length > 0;
  const fields = [
    ...["question", "gone", "given", "effect"],
    ...(game.has_turns ? ["first", "extra_draws"] : []),
    ...(decides || (values[mulligan[0]] && !known) ? mulligan : []),
    ...(game.usual_players ? ["players"] : []),
    ...(deck.game ? [] : ["hand"]),
    ...(asksCastable ? ["land", "spell"] : []),
  ];
  const given = Object.fromEntries(fields.map((name) => [name, values[name]]));
  // The list already has the data's groups, less any that the user unticked. Only casting needs more of it.
  const card_data = deck.isDescribed && asksCastable ? values.card_data : undefined;
  return { ...given, ...(decides && { [mulligan[0]]: BEST }), known, card_data, game: deck.game, deck: asList(deck) };
}

function emptyGroupIn(parts, { cards, groups }) {
  const rows = parts.flatMap((each) => each || []);
  const isEmpty = ({ name }) => !cards.some((card) => card.groups.includes(name));
  return groups.filter(isEmpty).find((group) => rows.some(({ name }) => sameName(name, group.name)));
}

/** The reply for each turn, with its `chart`, in which the mark is on the turn that the `plain` reply is about. */
async function turnCurve(asked, turns, rows, plain, call) {
  const hasStart = !rows || rows.some(({ turn, pile }) => turn === null && !pile);
  const named = Math.max(1, ...(rows ?? []).map(({ turn }) => turn));
  // With effects each turn costs more than the last, and a curve that was not asked for must not hold up the answer.
  const isCostly = asked.effect && !turns;
  const last = isCostly ? named + TURNS_AFTER : Math.max(LAST_TURN, named);
  const time_limit = isCostly ? BRIEF_SECONDS : undefined;
  let reply;
  try {
    reply = await call("ask", { ...asked, time_limit, turns: turns ?? `${hasStart ? 0 : 1}..${last}` });
  } catch (error) {
    // Some questions, such as one about the prizes, have no curve. That is a fault only if one was asked for.
    if (turns || !["conflict", "impossible", "invalid", "limit"].includes(error.code)) throw error;
    return null;
  }
  const chart = reply.report.blocks.find((block) => block.chart);
  if (reply.answer.restatement === plain.answer.restatement) return { ...reply, chart };
  // With no deadline, the library's own headline is about the last turn. Ours is about the start.
  const [opening, own] = [reply.answer.curve.find(({ value }) => value === 0)?.probability, plain.answer.probability];
  // Pokémon's mulligan is about a hand that no turn follows.
  if (opening?.fraction === "0" && own.value > 0) return null;
  const marked = chart.rows.map((row) => ({ ...row, marked: row.values[0] === 0 }));
  const note = [chart.note, opening && "Turn 0 is the start."].filter(Boolean).join(" ");
  return { ...reply, chart: { ...chart, rows: marked, note } };
}

/** The sentences that say something new, and not the same with other numbers. */
function addedTo(known, sentences = []) {
  const shape = (sentence) => sentence.replace(/\d+( cards?)?|none/g, "");
  return sentences.filter((sentence) => !known.map(shape).includes(shape(sentence)));
}
