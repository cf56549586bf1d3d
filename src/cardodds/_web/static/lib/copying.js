// @ts-check

import { button, icon } from "./controls.js";
import { h } from "./dom.js";

const SAID_FOR = 2000;

/**
 * A button that puts a text on the clipboard, and says so.
 * @param {string} what such as "link"
 * @param {string} symbol the name of its icon
 * @param {() => string | Promise<string>} textOf
 */
export function copyButton(what, symbol, textOf) {
  const label = `Copy ${what}`;
  const words = h("span", { "aria-live": "polite" }, label);
  /** @type {(name: string, text: string) => void} */
  const say = (name, text) => {
    node.firstChild.replaceWith(icon(name));
    words.textContent = text;
  };
  const copy = async () => {
    const text = await textOf();
    try {
      await navigator.clipboard.writeText(text);
      say("check", "Copied");
      setTimeout(() => say(symbol, label), SAID_FOR);
    } catch {
      // Only a page on this computer or on HTTPS may use the clipboard.
      prompt(`Copy this ${what}:`, text);
    }
  };
  const node = button([icon(symbol), words], copy);
  return node;
}
