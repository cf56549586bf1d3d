// @ts-check

import { decisionView } from "../../lib/decisions.js";

export default decisionView({
  name: "lead",
  intro: "What to lead: each card tried double dummy, on deals that fit your hand and the auction.",
  first: "contract",
  placeholder: "3NT by South",
  hint: "Name the contract, such as 3NT by South, and type the leader's hand.",
  aims: [
    ["beats", "Beat it"],
    ["imps", "IMPs"],
    ["matchpoints", "Matchpoints"],
  ],
});
