import js from "@eslint/js";
import globals from "globals";

const MARKUP = ["innerHTML", "outerHTML", "insertAdjacentHTML", "cssText"];

export default [
  { ignores: [".venv/", "**/dist/", "clients/typescript/src/generated/", "data/", "services/stakehall_gateway/web/client/noble/"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-console": "error",
      "no-var": "error",
      "prefer-const": ["error", { destructuring: "all" }],
      "no-restricted-properties": [
        "error",
        ...MARKUP.map((property) => ({ property, message: "Build elements with kit/dom.js, so that text stays text." })),
      ],
    },
  },
  {
    // It runs in Node too.
    files: ["services/stakehall_gateway/web/client/**"],
    rules: { "no-restricted-globals": ["error", "window", "document", "location", "navigator", "localStorage", "sessionStorage", "addEventListener"] },
  },
];
