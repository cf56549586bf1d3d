// A report's parts as nodes. Every number arrives already written out by the server.

import { withSuits } from "./cards.js";
import { button, downloadButton, panel } from "./controls.js";
import { copyButton } from "./copying.js";
import { h, save } from "./dom.js";
import { tablePanel } from "./table.js";

const LONG_FIGURE = 10;
const FRACTION = /^\d+\/\d+$/;
const LONG_FRACTION = { narrow: 24, wide: 64 };
const BADGES = { exact: "Exact", estimate: "Estimate", bound: "Proven bound" };

/** `tableStates` carries each table's sorting and filter from one answer to the next. */
export function partsOf({ calculator, report, answer }, page, tableStates) {
  const text = (sentence) => withSuits(page.reword(sentence));
  const table = (block, id) => {
    const key = [id, ...block.columns.map(({ title }) => title)].join();
    if (!tableStates.has(key)) tableStates.set(key, {});
    const name = block.title || (report.figure ? block.columns[0].title : report.headline.replace(/\.$/, ""));
    const options = {
      state: tableStates.get(key),
      id,
      name,
      caption: page.reword(report.headline),
      onpick: page.set,
    };
    return tablePanel({ ...block, note: page.reword(block.note) }, options);
  };
  const blocks = { table, listing, prose: (block) => prose(block, text) };
  const warnings = bullets(report.warnings, (sentence) => warning(sentence, report, page));
  const assumptions = bullets(report.assumptions, text);
  return {
    headline: headline(report, answer?.probability, text),
    warnings: warnings && h("div", { class: "warnings", role: "note", "aria-label": "Warnings" }, warnings),
    blocks: report.blocks.map((block, index) => blocks[block.type](block, index)),
    verbatim: report.verbatim ? verbatim(report.verbatim, calculator) : null,
    assumptions: assumptions && h("section", { class: "assumptions" }, h("h2", "Assumptions"), assumptions),
  };
}

/** One of a report's warnings, with a button that asks each other reading. */
export function warning(sentence, { doubts }, page) {
  const { said = sentence, readings = [] } = doubts?.[sentence] ?? {};
  const ask = ({ label, values }) => button(withSuits(page.reword(label)), () => page.set(values));
  const others = readings.length > 0 && h("div", { class: "readings" }, "Or did you mean:", readings.map(ask));
  return [withSuits(page.reword(said)), others];
}

/** An order of the parts for a view's `result`: the first chart straight under the headline. */
export function chartFirst({ report }, parts) {
  const chart = parts.blocks[report.blocks.findIndex((block) => block.chart)];
  const others = parts.blocks.filter((block) => block !== chart);
  return [parts.headline, parts.warnings, chart, others, parts.verbatim, parts.assumptions];
}

function headline({ headline: sentence, figure }, chance, text) {
  const at = figure ? sentence.lastIndexOf(figure.text) : -1;
  const words = at < 0 ? text(sentence) : emphasised(sentence, at, figure.text, text);
  return h("div", { class: "verdict" }, h("p", { class: "headline" }, words), figure && forms(figure, chance));
}

/** The digits are made large. Words that hedge them, such as "about", stay with them at the usual size. */
function emphasised(sentence, at, figure, text) {
  const [, hedge, digits] = figure.match(/^([a-z ]*)(.*)$/);
  const large = h("strong", { class: digits.length > LONG_FIGURE ? "figure lengthy" : "figure" }, hedge && h("small", hedge), digits);
  return [text(sentence.slice(0, at)), large, text(sentence.slice(at + figure.length))];
}

function forms({ kind, text, forms }, chance) {
  const longest = LONG_FRACTION[innerWidth < 900 ? "narrow" : "wide"];
  // The library leaves the longest fractions out of its sentences, but not out of its answer.
  const omitted = chance?.text === text && chance.fraction;
  const said = forms.map((form) => (omitted && form.startsWith("exact (") ? omitted : form.replace(/^exactly |^exact (?=\()/, "")));
  const long = said.find((form) => form.length > longest && FRACTION.test(form));
  const items = said.filter((form) => form !== long).map((form) => h("li", form));
  const badge = h("li", { class: `badge ${kind}` }, BADGES[kind]);
  return h("ul", { class: "forms" }, badge, items, long && h("li", { class: "fraction" }, foldedFraction(long)));
}

function foldedFraction(fraction) {
  const [top, bottom] = fraction.split("/");
  const digits = h("p", { tabindex: 0, role: "group", "aria-label": "The exact fraction" }, h("span", top, "/"), h("span", bottom));
  return h("details", h("summary", "The exact fraction"), digits, copyButton("fraction", "copy", () => fraction));
}

function bullets(sentences, text) {
  const items = sentences.map((sentence) => h("li", text(sentence)));
  return items.length ? h("ul", items) : null;
}

function prose({ title, paragraphs }, text) {
  const nested = (paragraph) => {
    const depth = Math.floor(paragraph.search(/\S|$/) / 2);
    const props = { class: depth ? "prose nested" : "prose", style: { "--depth": depth } };
    return h("p", props, text(paragraph.trimStart()));
  };
  return panel(title && text(title), paragraphs.map(nested));
}

function preformatted(name, className, content) {
  return h("pre", { class: `listing ${className}`, tabindex: 0, role: "group", "aria-label": name }, content);
}

function listing({ title, lines }) {
  // A line with no columns to keep straight can wrap on a narrow screen.
  const line = (text) =>
    h("span", { class: /\S {2,}\S|^ {6}/.test(text) ? null : "flowing" }, withSuits(text), "\n");
  return panel(title, preformatted(title || "Listing", "", lines.map(line)));
}

function verbatim(output, calculator) {
  const download = downloadButton("Text", "output", () => save(output, `${calculator}.txt`));
  const head = h("div", { class: "panel-head" }, h("h2", "Output"), download);
  return panel(null, head, preformatted("Output", "long", output));
}
