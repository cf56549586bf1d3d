// @ts-check
// Takes the facts of the page's lists from a card file, for one who does not look them up.

import { PARTS } from "../../lib/api.js";
import { filePicker } from "../../lib/controls.js";
import { h } from "../../lib/dom.js";
import { cardDataFor, readCardFile } from "../deck/card-file.js";
import { linesOf } from "../deck/menus.js";

const HELP = "In place of a look-up: Scryfall's bulk file, which is read on this device.";

/** @param {any} page */
export function cardFileField(page) {
  const status = h("span", { class: "help", role: "status" });

  /** @param {File} file */
  async function read(file) {
    const index = await readCardFile(file, () => (status.textContent = "Reading…")).catch(() => null);
    if (!index) return "That is not Scryfall's JSON, or it is cut short.";
    const lists = [page.values.text, page.values.compare].filter(Boolean);
    const parts = await Promise.all(lists.map((deck) => page.fetch(PARTS, { deck }).catch(() => null)));
    const swappedIn = linesOf(page.values.swap).map((line) => line.split("=").at(-1));
    const card_data = cardDataFor(
      index,
      [...parts.flatMap((part) => part?.deal?.names_in_files ?? []), ...swappedIn],
    );
    if (!card_data) return "None of the list's cards is in that file.";
    page.set({ card_data });
    return "Read.";
  }

  const choose = filePicker("Choose a card file", async (/** @type {File} */ file) => {
    status.textContent = await read(file);
  });
  return page.slot("card_data", { label: "Card data", help: HELP }, h("div", { class: "cluster" }, choose, status));
}
