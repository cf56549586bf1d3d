// @ts-check
// Asks the browser to keep the whole site, and says in the footer when it has.

import { h } from "../lib/dom.js";
import { SITE_TOP } from "./release.js";
import { scriptURL } from "./trust.js";

let hasAsked = false;

export async function keepForOffline() {
  if (hasAsked) return;
  hasAsked = true;
  try {
    await navigator.serviceWorker.register(scriptURL(new URL("service-worker.js", SITE_TOP)));
    await navigator.serviceWorker.ready;
    document.querySelector("footer > :last-child")?.before(h("span", "Kept on this device: it works offline."));
  } catch {
    // Plain HTTP and some private windows have no service workers. The site then works while it is online.
  }
}
