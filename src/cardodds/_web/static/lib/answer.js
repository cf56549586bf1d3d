// The place where the answer appears. Its `data-state` is "working", "current" or "refused".
// While it is working, `data-interim` says that it shows a first answer to the present values.

import { Refusal } from "./api.js";
import { button } from "./controls.js";
import { fill, h } from "./dom.js";
import { selectFault } from "./fault.js";
import { Peek } from "./peek.js";
import { partsOf } from "./report.js";

// A field that is still being typed in gets this long to become valid.
const ERROR_PAUSE = 900;
const PASSING = ["busy", "unreachable", "failed", "stopping"];
const WORKING = "Working it out…";
const INTERIM = "A first answer. Still working on it.";
const BROKEN = "The page could not show this answer. Reload it and try again.";
const OF_ONE_ANSWER = ".download, .print, .readings button, .caution button";

export class AnswerPane {
  #fields;
  #page;
  #tableStates = new Map();
  #body = h("div", { class: "answer-body" });
  #doing = h("span", WORKING);
  #spoken = h("p", { class: "visually-hidden", role: "status" });
  #peek = new Peek(() => this.#reveal());
  #culprit = null;
  #refusal = null;
  #quietUntil = 0;
  #waiting = null;
  #timer;

  constructor(fields, page) {
    this.#fields = fields;
    this.#page = page;
    const progress = h("div", { class: "progress", "aria-hidden": true }, h("div", h("strong", INTERIM), this.#doing));
    this.node = h(
      "section",
      { id: "answer", "aria-label": "Answer", tabindex: -1 },
      progress,
      this.#body,
      this.#spoken,
      this.#peek.node,
    );
  }

  close() {
    clearTimeout(this.#timer);
    this.#peek.close();
  }

  working({ typing }) {
    clearTimeout(this.#timer);
    this.#waiting = null;
    this.#quietUntil = typing ? performance.now() + ERROR_PAUSE : 0;
    this.#fields.clearErrors();
    this.#doing.textContent = WORKING;
    this.#enter("working");
  }

  progress({ doing, done }) {
    this.#doing.textContent = done === null ? `${doing}…` : `${doing}… ${Math.floor(100 * done)}%`;
  }

  show(reply, arrange) {
    this.#showReply("current", reply, arrange);
  }

  showInterim(reply, arrange) {
    this.#showReply("interim", reply, arrange);
  }

  #showReply(state, reply, arrange) {
    const { report } = reply;
    const parts = partsOf(reply, this.#page, this.#tableStates);
    const usual = [parts.headline, parts.warnings, parts.blocks, parts.verbatim, parts.assumptions];
    const headline = this.#page.reword(report.headline);
    const sentence = state === "interim" ? `${INTERIM} ${headline}` : headline;
    this.#settle(state, arrange?.(reply, parts, this.#page) ?? usual, sentence, report.figure?.text);
  }

  hint(text) {
    this.#settle("current", h("div", { class: "notice" }, h("p", text)), text);
  }

  refuse(error) {
    this.#waiting = () => this.#showRefusal(error);
    this.#timer = setTimeout(() => this.stopWaiting(), this.#quietUntil - performance.now());
  }

  /** The user has finished typing, so an error need be held back no longer. */
  stopWaiting() {
    const waiting = this.#waiting;
    this.#quietUntil = 0;
    this.#waiting = null;
    waiting?.();
  }

  #showRefusal(error) {
    const isExpected = error instanceof Refusal || "field" in error;
    if (!isExpected) console.error(error);
    const refusal = isExpected ? error : { message: BROKEN };
    const culprit = this.#fields.showError(refusal);
    const notice = culprit
      ? [h("p", "No answer yet: one of the values needs a change."), button("Go to it", () => this.#reveal())]
      : [
          this.#fields.explain(refusal),
          PASSING.includes(refusal.code) && button("Try again", () => this.#page.refresh()),
        ];
    this.#settle(
      "refused",
      h("div", { class: `notice ${culprit ? "" : "error"}` }, notice),
      this.#page.reword(refusal.message),
    );
    this.#culprit = culprit;
    this.#refusal = refusal;
  }

  #settle(state, content, sentence, figure) {
    this.#culprit = null;
    fill(this.#body, content);
    this.#peek.show(this.#body.querySelector(".headline, .notice"), sentence, figure);
    this.#spoken.textContent = sentence;
    this.#enter(state);
  }

  #enter(state) {
    this.node.dataset.state = state === "interim" ? "working" : state;
    this.node.toggleAttribute("data-interim", state === "interim");
    this.#body.setAttribute("aria-busy", state === "working");
    // They would download, or act on, an answer to older values. The next answer brings its own.
    if (state === "working") for (const each of this.#body.querySelectorAll(OF_ONE_ANSWER)) each.disabled = true;
  }

  #reveal() {
    const culprit = this.#culprit;
    const target = culprit
      ? (culprit.querySelector("input, textarea, select, button") ?? culprit)
      : this.node;
    target.focus({ preventScroll: true });
    // A box may be taller than the frame that scrolls it.
    (target.closest(".script-box") ?? target).scrollIntoView({ block: culprit ? "center" : "start" });
    if (culprit) selectFault(target, this.#refusal);
  }
}
