import { segmented } from "../../lib/controls.js";
import { gameNamed } from "../../lib/games.js";
import { chartFirst } from "../../lib/report.js";

// The three ways to give the number, each with a value to start from.
const COUNTS = { missing: 5, held: 8, mine: 3 };
const NO_COUNT = { missing: null, held: null, mine: null };

export default {
  calculators: ["split"],
  intro: "How the trumps that you cannot see are likely to lie.",

  form(page) {
    let counting = "missing";
    const onchange = (name) => {
      counting = name;
      page.set({ ...NO_COUNT, [name]: gameOf(page.values, page).has_dummy ? COUNTS[name] : COUNTS.mine });
    };
    const options = [
      ["missing", "Opponents"],
      ["held", "Our side"],
      ["mine", "My hand"],
    ];
    const whose = segmented({ label: "Count the trumps of", options, onchange });
    const counts = Object.fromEntries(Object.keys(COUNTS).map((name) => [name, page.field(name)]));
    const upcard = page.field("upcard", {
      placeholder: "Not known",
      help: "Turned down, or who picked it up.",
    });
    page.watch((values) => {
      counting = Object.keys(COUNTS).find((name) => name in values) ?? counting;
      whose.show(counting);
      for (const [name, field] of Object.entries(counts))
        field.hidden = name !== counting && !(name in values);
      upcard.hidden = !usesUpcard(values);
    });
    return [
      page.field("game", { help: "" }),
      page.slot([], { label: "Count the trumps of" }, whose),
      Object.values(counts),
      upcard,
      page.field("shown", { placeholder: "West, East" }),
      page.rest(),
    ];
  },

  // With no dummy, a player knows only his own trumps.
  adjust(changes, page) {
    const { values } = page;
    if (!("game" in changes) || Object.keys(COUNTS).some((name) => name in changes)) return changes;
    const count = gameOf(changes, page).has_dummy ? "missing" : "mine";
    return { ...changes, ...NO_COUNT, [count]: values[count] ?? COUNTS[count], vacant: null, shown: null };
  },

  answer({ values }, call) {
    return call("split", { ...values, upcard: usesUpcard(values) ? values.upcard : null });
  },

  result: chartFirst,
};

function gameOf({ game }, { parameters }) {
  return gameNamed(game || parameters.game.default);
}

function usesUpcard(values) {
  return gameNamed(values.game).piles.includes("upcard") && !("missing" in values || "held" in values);
}
