// @ts-check
// Finds the place that an error names in the box where it was typed.

/**
 * Selects the fault. The error's `source` may be one line of the box, or its text tidied up.
 * @param {HTMLTextAreaElement & {showLine?: (index: number) => void}} box
 * @param {{source?: string | null, span?: [number, number] | null}} refusal
 */
export function selectFault(box, { source, span }) {
  if (!source || !span || typeof box.selectionStart !== "number") return;
  // A span counts characters, where a string counts UTF-16 units.
  const [start, end] = span.map((at) => [...source].slice(0, at).join("").length);
  const lineStart = source.slice(0, start).lastIndexOf("\n") + 1;
  const [line] = source.slice(lineStart).split("\n");
  const index = source.slice(0, start).split("\n").length - 1;
  const lines = box.value.split("\n");
  const found = lines[index]?.includes(line) ? index : lines.findIndex((each) => each.includes(line));
  // Failing that, the line was changed on its way in, as curly quotes are, and only its number is known.
  const row = found < 0 && source.includes("\n") ? index : found;
  if (lines[row] === undefined) return;
  const shift = lines.slice(0, row).reduce((sum, each) => sum + each.length + 1, 0) + Math.max(0, lines[row].indexOf(line));
  box.setSelectionRange(shift + start - lineStart, shift + end - lineStart);
  if (box.showLine) box.showLine(row);
  else if (lines.length > 1) box.scrollTop = (box.scrollHeight * row) / lines.length - box.clientHeight / 2;
}
