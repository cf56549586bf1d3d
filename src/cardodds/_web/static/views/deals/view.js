import { button, row } from "../../lib/controls.js";
import { h, save } from "../../lib/dom.js";
import { isReplaced } from "../../lib/shelf.js";
import { trickTableOf } from "../../lib/tricks.js";
import { boardDiagram, readBoards } from "./boards.js";

// The page always names a seed, so that a saved link gives the same boards.
const USUAL = { seed: "1", n: "8" };
const BOARDS_SHOWN = 48;
const CONDITION_ONLY = ["dealer", "vulnerable", "first_board", "tricks"];

export default {
  calculators: ["deal", "dealer"],
  intro: "Practice boards for any auction, however rare, and how often it really comes up.",
  css: true,
  saving: {
    noun: "practice set",
    blank: {},
    fromFile: (script) => ({ source: "script", script }),
    // Another seed is other boards, and a class may have been given these.
    branches: (before, after, { shelf }) =>
      (before.seed !== after.seed && shelf.item?.isDraft === false) ||
      ["script", "condition", "mix"].some((name) => isReplaced(before[name], after[name])),
  },
  examples: ({ deal, dealer }) => [...deal.examples, ...dealer.examples],

  form(page) {
    const source = page.field("source", {
      label: "Describe the deals with",
      kind: "choice",
      segmented: true,
      default: "condition",
      options: [
        ["condition", "A condition"],
        ["script", "A dealer script"],
      ],
    });
    const script = page.field("script", {
      file: true,
      rows: 14,
      help: "A script for the dealer program, as used at BBO's practice tables.",
    });
    const conditions = conditionFields(page);
    const table = tableFields(page);
    page.watch((values) => {
      page.shelf.suggest(nameFor(values));
      script.hidden = !usesScript(values);
      source.querySelector(`[value=${usesScript(values) ? "script" : "condition"}]`).checked = true;
      for (const field of [...conditions, ...table]) field.hidden = usesScript(values);
    });
    return [
      source,
      conditions,
      script,
      row(
        page.field("n", { help: "", placeholder: USUAL.n, high: page.limits.deals }),
        page.field("seed", { help: "", placeholder: USUAL.seed, stepper: false }),
      ),
      page.more([...CONDITION_ONLY, "time_limit"], table, page.field("time_limit")),
    ];
  },

  async answer({ values }, call) {
    if (usesScript(values) && !values.script?.trim()) return "Paste a script, or choose its file.";
    try {
      // The boards on the screen are read from the very file that the PBN button saves.
      const asked = request(values);
      return { ...(await call(asked.calculator, { ...asked.values, format: "pbn" })), asked };
    } catch (error) {
      if (error.field === "produce") Object.assign(error, { field: "n" });
      throw error;
    }
  },

  result(reply, parts, page) {
    return [parts.headline, parts.warnings, parts.blocks, boardsPanel(reply, page), parts.assumptions];
  },
};

function usesScript(values) {
  return values.source ? values.source === "script" : "script" in values;
}

function nameFor(values) {
  const text = usesScript(values) ? values.script : (values.condition ?? values.mix);
  return text?.match(/[\p{L}\p{N}].{0,39}/u)?.[0] ?? "Any deal";
}

function request(given) {
  const values = { ...USUAL, ...given };
  if (!usesScript(values)) return { calculator: "deal", values };
  const { script, seed, n, time_limit } = values;
  return { calculator: "dealer", values: { script, seed, produce: n, time_limit } };
}

function conditionFields(page) {
  return [
    page.field("condition", { mono: true, rows: 3, placeholder: "Any deal" }),
    page.field("mix", {
      mono: true,
      rows: 3,
      label: "Mix of types",
      help: "Optional. One type to a line, with its share of the boards: 40%: hearts(south) >= 5",
    }),
    page.field("known", {
      mono: true,
      help: "Optional. One seat to a line: south=AKQ2.K53.Q76.J42",
    }),
  ];
}

function tableFields(page) {
  const sides = [
    ["none", "Neither side"],
    ["ns", "North-South"],
    ["ew", "East-West"],
    ["both", "Both sides"],
  ];
  return [
    row(
      page.field("dealer", { help: "", placeholder: "By board" }),
      page.field("vulnerable", { help: "", placeholder: "By board", options: sides }),
    ),
    page.field("first_board", { help: "" }),
    page.field("tricks", { help: "Double dummy, on the boards and in the PBN." }),
  ];
}

/** The boards in another format. The first reply has them, so the count of their odds is called off. */
function boardsAs(format, { calculator, values }, page) {
  const counting = new AbortController();
  return new Promise((resolve, reject) => {
    const take = ({ report }) => {
      resolve(report.verbatim);
      counting.abort();
    };
    const hear = ({ interim }) => interim && take(interim);
    page.fetch(calculator, { ...values, format, tricks: null }, counting.signal, hear).then(take, reject);
  });
}

function boardsPanel({ report, asked }, page) {
  const boards = readBoards(report);
  const trouble = h("p", { class: "field-error", role: "alert", hidden: true });
  const saveLin = async () => {
    try {
      save(await boardsAs("lin", asked, page), "deals.lin");
      trouble.hidden = true;
    } catch (error) {
      Object.assign(trouble, { textContent: page.reword(error.message), hidden: false });
    }
  };
  const redeal = () => page.set({ seed: 2 + Math.floor(Math.random() * 999_998) });
  const download = (label, onclick) =>
    button(label, onclick, { icon: "download", "aria-label": `Download ${label}`, "data-key": label });
  const actions = [
    button("Deal again", redeal, { kind: "primary", icon: "shuffle", "data-key": "redeal" }),
    download("PBN", () => save(report.verbatim, "deals.pbn")),
    download("LIN", saveLin),
    button("Print", () => print(), { icon: "print", "data-key": "print" }),
  ];
  const diagram = (tags) => boardDiagram({ ...tags, tricks: trickTableOf(tags) });
  const more = `These are the first ${BOARDS_SHOWN} boards. The downloads have all ${boards.length}.`;
  return h(
    "section",
    { class: "panel boards-panel" },
    h("div", { class: "cluster boards-head" }, h("h2", "Boards"), h("div", { class: "cluster" }, actions)),
    trouble,
    h("div", { class: "boards" }, boards.slice(0, BOARDS_SHOWN).map(diagram)),
    boards.length > BOARDS_SHOWN && h("p", { class: "help" }, more),
  );
}
