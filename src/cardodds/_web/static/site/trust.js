// @ts-check
// The security policy wants a script's address vouched for. Only the site's own two workers ask.

const policy = /** @type {any} */ (globalThis).trustedTypes?.createPolicy("cardodds", { createScriptURL: String });

/**
 * @param {URL} url
 * @returns {string}
 */
export function scriptURL(url) {
  return policy?.createScriptURL(url) ?? url.href;
}
