// A joint table as a heat map.

import { svg } from "../dom.js";
import { label, labelEvery, shortened, widest } from "./axes.js";

const TOP = 22;
const KEY_STEPS = 8;
const FAR_FROM_NOTHING = 0.25;

export function heatPlot(table, width) {
  const { rows, chart } = table;
  const titles = chart.columns.map((column) => table.columns[column].title);
  const left = Math.min(widest(rows.map(({ cells }) => cells[0])), width * 0.3) + 12;
  const across = Math.min(84, (width - left) / titles.length);
  const down = Math.max(9, Math.min(34, across, 480 / rows.length));
  const bottom = TOP + down * rows.length;
  const cells = rows.flatMap((row, y) =>
    chart.columns.map((column, x) => ({ row, column, x, y, value: row.values[column] ?? 0 })),
  );
  const peak = cells.reduce((best, cell) => (cell.value > best.value ? cell : best));
  // Cells that are all far from nothing, as in a grid of decks, would look alike on a scale from 0.
  const least = cells.reduce((low, cell) => (cell.value > 0 && cell.value < low.value ? cell : low), peak);
  const floor = least !== peak && least.value > FAR_FROM_NOTHING * peak.value ? least.value : 0;
  const marks = cells.map(({ row, column, x, y, value }) => {
    const strength = value > 0 ? Math.max(Number.EPSILON, (value - floor) / (peak.value - floor)) : 0;
    const box = { x: left + x * across, y: TOP + y * down, width: across - 1, height: down - 1, rx: 2 };
    const text = row.cells[column];
    const isWritten = value > 0 && down >= 18 && widest([text]) < across;
    const written =
      isWritten && label(text, box.x + across / 2, box.y + down / 2 + 4, "middle", "value strong");
    return {
      node: svg(
        "g",
        { class: "mark" },
        svg("rect", { class: "target", ...box }),
        shaded(box, strength),
        written,
      ),
      row: { ...row, pick: null },
      title: `${chart.y_label}: ${row.cells[0]}, ${chart.x_label}: ${titles[x]}`,
      lines: [["Chance", text || "0%"]],
    };
  });
  const [everyColumn, everyRow] = [labelEvery(widest(titles), across), labelEvery(8, down)];
  const nodes = [
    label(shortened(chart.y_label, width), 0, 12, "start", "axis-title"),
    rows.map(
      (row, y) =>
        y % everyRow === 0 &&
        label(shortened(row.cells[0], left - 8), left - 8, TOP + (y + 0.5) * down + 4, "end"),
    ),
    titles.map((title, x) => x % everyColumn === 0 && label(title, left + (x + 0.5) * across, bottom + 16)),
    label(
      shortened(chart.x_label, across * titles.length + left),
      left + (across * titles.length) / 2,
      bottom + 36,
      "middle",
      "axis-title",
    ),
    marks.map(({ node }) => node),
    key(left, bottom + 48, floor ? least.row.cells[least.column] : "0", peak.row.cells[peak.column]),
  ];
  return { height: bottom + 64, nodes, marks, across: titles.length };
}

/** The palest shade is kept for what is possible, so that an empty cell means impossible. */
function shaded(box, strength) {
  return svg("rect", {
    class: "ink shade",
    ...box,
    "fill-opacity": strength > 0 ? 0.07 + 0.93 * strength : 0,
  });
}

function key(left, top, lowest, highest) {
  const start = left + widest([lowest]) + 6;
  const swatch = (step) =>
    shaded({ x: start + step * 14, y: top, width: 13, height: 12, rx: 2 }, (step + 1) / KEY_STEPS);
  return [
    label(lowest, left, top + 10, "start"),
    Array.from({ length: KEY_STEPS }, (_, step) => swatch(step)),
    label(highest, start + 6 + KEY_STEPS * 14, top + 10, "start"),
  ];
}
