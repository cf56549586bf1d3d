// @ts-check
// The replies that the page shows before Python has loaded. The library works them out here.

import { readyKey } from "../src/cardodds/_web/static/site/release.js";

/**
 * The catalog, the start page's questions, and the first example of each calculator that is not heavy.
 * @param {any} pyodide with the library installed
 * @param {string[]} views
 * @returns {Record<string, object>}
 */
export function readyReplies(pyodide, views) {
  const api = pyodide.pyimport("cardodds._api.door").Api(pyodide.pyimport("cardodds._api.limits").Limits(), views);
  /** @type {Record<string, object>} */
  const replies = {};
  const ask = (/** @type {string} */ route, body = "{}") => {
    const reply = JSON.parse(api.call(route, body).body.decode());
    if (reply.error) throw new Error(`${route} ${body}: ${reply.error.message}`);
    return (replies[readyKey(route, body)] = reply);
  };
  const { calculators, start } = ask("calculators");
  const firsts = Object.values(calculators)
    .filter(({ heavy }) => !heavy)
    .map(({ name, examples }) => ({ calculator: name, values: examples[0].values }));
  for (const { calculator, values } of [...start.flatMap((/** @type {any} */ each) => each.questions), ...firsts]) {
    const { parameters } = calculators[calculator];
    const asSent = (/** @type {[string, unknown]} */ [name, value]) => [
      name,
      parameters[name].repeated ? [value].flat().join("\n").split("\n") : String(value),
    ];
    const body = JSON.stringify(Object.fromEntries(Object.entries(values).map(asSent)));
    ask(`${calculator}/report`, body);
    if (calculator === "ask") ask("ask/parts", body);
  }
  ask("openapi.json");
  return replies;
}
