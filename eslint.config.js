import { readFileSync } from "node:fs";

import js from "@eslint/js";
import globals from "globals";

// The first release's files have no types, and stay outside these checks.
const unchecked = readFileSync(new URL(".ci/unchecked-js.txt", import.meta.url), "utf8").trim().split("\n");

/**
 * tsc reads the unchecked files for their exports, so each of the others has to ask to be checked.
 * @type {import("eslint").Rule.RuleModule}
 */
const asksForTypes = {
  create: (context) => ({
    Program(node) {
      if (context.sourceCode.text.startsWith("// @ts-check\n")) return;
      context.report({ node, message: "Begin the file with // @ts-check, and give it JSDoc types." });
    },
  }),
};

export default [
  { ignores: [...unchecked, ".venv/", "site/", "build/"] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node }, ignores: ["src/**"] },
  {
    files: ["src/**/*.js"],
    languageOptions: { globals: { ...globals.browser, ...globals.serviceworker } },
    plugins: { cardodds: { rules: { "ts-check": asksForTypes } } },
    rules: { "cardodds/ts-check": "error", eqeqeq: ["error", "smart"], "prefer-const": "error" },
  },
];
