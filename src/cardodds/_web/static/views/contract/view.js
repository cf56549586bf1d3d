// @ts-check

import { decisionView } from "../../lib/decisions.js";

export default decisionView({
  name: "contract",
  intro: "What to bid: contracts compared double dummy, on deals that fit your hand and the auction.",
  first: "contracts",
  placeholder: "2NT-S, 3NT-S, 4S-N",
  hint: "Name the contracts to compare, such as 3NT by South and 4S by North.",
  aims: [
    ["imps", "IMPs"],
    ["matchpoints", "Matchpoints"],
  ],
});
