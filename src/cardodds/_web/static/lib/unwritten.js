// @ts-check
// What was typed reaches the address only after a pause. A reload within that pause finds it here.

const KEY = "cardodds/unwritten";

/** @param {string | null} address what the address is about to be, or null once it is up to date */
export function keepUnwritten(address) {
  try {
    if (address) sessionStorage.setItem(KEY, JSON.stringify({ from: location.hash, to: address }));
    else sessionStorage.removeItem(KEY);
  } catch {
    // Without storage a reload loses the keys of the last moment, and nothing more.
  }
}

export function restoreUnwritten() {
  try {
    const { from, to } = JSON.parse(sessionStorage.getItem(KEY) ?? "{}");
    if (from === location.hash) history.replaceState(history.state, "", to);
  } catch {
    // As above.
  }
}
