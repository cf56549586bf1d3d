// Talking to the library. Addresses are relative, so that the page also works under a proxy's prefix.

const UNREACHABLE =
  "The calculator cannot be reached. Check that cardodds is still running, and your connection.";

/** An error as the API sends it: `code`, `message`, `field`, `span` and `source`. */
export class Refusal extends Error {
  constructor(error) {
    super(error.message);
    Object.assign(this, error);
  }
}

/** Whether this is the built site, where the library runs in the browser and there is no server. */
export const IS_SITE = "site" in document.documentElement.dataset;

/** Each JSON object of a route's reply, as it arrives. Both transports take the same arguments. */
export async function* messagesFrom(route, body, signal, onstatus) {
  const transport = IS_SITE ? (await import("../site/transport.js")).messagesFrom : messagesFromServer;
  yield* transport(route, body, signal, onstatus);
}

async function* messagesFromServer(route, body, signal, onstatus) {
  const posting = body && { method: "POST", headers: { "content-type": "application/json" }, body };
  const response = await fetch(`api/v1/${route}`, { ...posting, signal });
  onstatus?.(response.status);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
    const lines = piece.value.split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop();
    for (const line of lines) yield JSON.parse(line);
  }
  if (unfinished) yield JSON.parse(unfinished);
}

/** A route's reply. `hear` gets each `progress` and `interim` that comes before it. */
async function request(route, body, signal, hear) {
  let content;
  try {
    for await (const message of messagesFrom(route, body, signal)) {
      if (message.progress || message.interim) hear(message);
      else content = message;
    }
  } catch {
    signal?.throwIfAborted();
  }
  if (!content) throw new Refusal({ code: "unreachable", message: UNREACHABLE });
  if (content.error) throw new Refusal(content.error);
  return content;
}

let catalog;

export function fetchCatalog() {
  return (catalog ??= request("calculators"));
}

/** What a pasted text is `taken_as`, and the `places` where it can be opened. */
export function fetchPlaces(text, signal) {
  return request("start", JSON.stringify({ text }), signal);
}

/** A dealer script's own `produce` and `generate`. */
export function fetchScriptParts(script) {
  return request("dealer/parts", JSON.stringify({ script }));
}

/** The next step in looking up a list's cards. */
export function fetchLookUp(values, signal) {
  return request("look-up", JSON.stringify(values), signal);
}

/** The route that takes `ask`'s values, counts nothing, and gives the parts of a deal and its question. */
export const PARTS = "ask/parts";

/** The JSON body that gives a calculator its own parameters out of a view's values. */
export function bodyFor(calculator, values) {
  const given = Object.values(calculator.parameters).filter(({ name }) => (values[name] ?? "") !== "");
  const sent = ({ name, repeated }) =>
    repeated && typeof values[name] === "string" ? values[name].split("\n") : values[name];
  return JSON.stringify(Object.fromEntries(given.map((parameter) => [parameter.name, sent(parameter)])));
}

/** With `hear`, it is told of `{progress}`, and of `{interim}`, a reply that the final one replaces. */
export async function fetchReport(calculator, body, signal, hear) {
  if (calculator === PARTS) return request(PARTS, body, signal);
  const named = ({ progress, interim }) => hear({ progress, interim: interim && { calculator, ...interim } });
  return { calculator, ...(await request(`${calculator}/${hear ? "stream" : "report"}`, body, signal, named)) };
}
