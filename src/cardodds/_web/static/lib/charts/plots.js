// Bar and line charts.

import { svg } from "../dom.js";
import { frame, label, shortened, widest } from "./axes.js";

const MOST_LYING_BARS = 14;
const LYING_BAND = 26;
const NAME_LINE = 14;
const SERIES_COLORS = 6;

function markOf(table, row, columns, ...children) {
  const isPlain = !table.rows.some(({ marked }) => marked);
  return {
    node: svg("g", { class: `mark ${row.marked ? "marked" : isPlain ? "plain" : ""}` }, children),
    row,
    title: `${table.chart.x_label}: ${row.cells[0]}`,
    lines: columns.map((column) => [table.columns[column].title, row.cells[column]]),
  };
}

/** A bar's tip also gives the row's other percentages, such as the running totals. */
function tipColumns({ columns, chart }) {
  const others = columns.flatMap(({ chances, form }, index) => (chances && form === "text" ? [index] : []));
  return [...new Set([chart.columns[0], ...others])].slice(0, 4);
}

export function barPlot(table, width) {
  const { rows, chart } = table;
  const [column] = chart.columns;
  const { nodes, x, y, band, height, target } = frame(table, width);
  const isNamed = rows.some(({ cells, values }) => values[0] === null && !/^-?[\d,]+$/.test(cells[0]));
  if (isNamed && widest(rows.map(({ cells }) => cells[0])) + 6 > band) return lyingBars(table, width);
  const thickness = Math.min(64, band * 0.78);
  const marks = rows.map((row, index) => {
    const value = row.values[column] ?? 0;
    // A chance too small to see still gets a sliver, since an empty place means impossible.
    const length = Math.max(Math.abs(y(value) - y(0)), value ? 1.5 : 0);
    const top = value < 0 ? y(0) : y(0) - length;
    const bar = svg("rect", {
      class: "ink bar",
      x: x(index) - thickness / 2,
      y: top,
      width: thickness,
      height: length,
      rx: Math.min(3, thickness / 4),
    });
    const fits = widest([row.cells[column]]) < band;
    return markOf(
      table,
      row,
      tipColumns(table),
      target(index),
      bar,
      fits && label(row.cells[column], x(index), top - 6, "middle", "value"),
    );
  });
  return { height, nodes: [nodes, marks.map(({ node }) => node)], marks };
}

/** Names that would collide along the bottom go down the side. */
function lyingBars(table, width) {
  const [column] = table.chart.columns;
  const rows = table.rows.filter((row, index) => index < MOST_LYING_BARS || row.marked);
  const longest = widest([table.chart.x_label, ...rows.map(({ cells }) => cells[0])]);
  // A name that would lose much of itself beside its bar goes above it.
  const above = longest > width * 0.55 ? NAME_LINE : 0;
  const band = LYING_BAND + above;
  const left = above ? 1 : Math.min(longest, width * 0.42) + 10;
  const room = width - left - Math.min(widest(rows.map(({ cells }) => cells[column])), width * 0.3) - 10;
  const most = Math.max(...rows.map(({ values }) => values[column] ?? 0)) || 1;
  const marks = rows.map((row, index) => {
    const top = 22 + index * band + above;
    const length = row.values[column] > 0 ? Math.max(1.5, (row.values[column] / most) * room) : 0;
    return markOf(
      table,
      row,
      tipColumns(table),
      svg("rect", { class: "target", x: 0, y: top - above, width, height: band, rx: 4 }),
      above
        ? label(shortened(row.cells[0], width - 6), left + 4, top, "start")
        : label(shortened(row.cells[0], left - 8), left - 8, top + 17, "end"),
      svg("rect", { class: "ink bar", x: left, y: top + 4, width: length, height: LYING_BAND - 8, rx: 3 }),
      label(row.cells[column], left + length + 6, top + 17, "start", "value"),
    );
  });
  const bottom = 22 + rows.length * band;
  const cut = rows.length < table.rows.length ? ` (${rows.length} of ${table.rows.length} rows)` : "";
  const nodes = [
    !above && label(shortened(table.chart.x_label, left - 8), left - 8, 12, "end", "axis-title"),
    label(table.chart.y_label + cut, left, 12, "start", "axis-title"),
    svg("line", { class: "baseline", x1: left, x2: left, y1: 22, y2: bottom }),
    marks.map(({ node }) => node),
  ];
  return { height: bottom + 2, nodes, marks };
}

export function linePlot(table, width) {
  const { rows, chart } = table;
  const key = chart.columns.length > 1 ? legend(table, width) : { nodes: null, height: 0 };
  const { nodes, x, y, band, height, target } = frame(table, width);
  const series = (order) => `series-${order % SERIES_COLORS}`;
  const lines = chart.columns.map((column, order) => {
    const points = rows.flatMap(({ values }, index) =>
      values[column] === null ? [] : [`${x(index)},${y(values[column])}`],
    );
    return svg("polyline", { class: `line ${series(order)}`, points: points.join(" ") });
  });
  const marks = rows.map((row, index) => {
    const radius = row.marked ? 6 : Math.min(4, band / 3);
    const dot = (column, order) =>
      svg("circle", {
        class: `ink dot ${series(order)}`,
        cx: x(index),
        cy: y(row.values[column] ?? 0),
        r: row.values[column] === null ? 0 : radius,
      });
    const [only] = chart.columns;
    const isWritten = chart.columns.length === 1 && widest([row.cells[only]]) < band;
    const value =
      isWritten && label(row.cells[only], x(index), y(row.values[only] ?? 0) - 11, "middle", "value");
    return markOf(table, row, chart.columns, target(index), chart.columns.map(dot), value);
  });
  const below = svg("g", { transform: `translate(0 ${height})` }, key.nodes);
  return { height: height + key.height, nodes: [nodes, lines, marks.map(({ node }) => node), below], marks };
}

function legend(table, width) {
  let [x, y] = [0, 18];
  const nodes = table.chart.columns.map((column, order) => {
    const title = shortened(table.columns[column].title, width - 30);
    const length = widest([title]) + 44;
    if (x > 0 && x + length > width) [x, y] = [0, y + 20];
    const sample = svg("line", {
      class: `line series-${order % SERIES_COLORS}`,
      x1: x + 2,
      x2: x + 22,
      y1: y - 4,
      y2: y - 4,
    });
    const text = label(title, x + 28, y, "start");
    x += length;
    return [sample, text];
  });
  return { nodes, height: y + 6 };
}
