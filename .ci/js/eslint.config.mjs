// Paths start at the top of the checkout, where .ci/lint runs ESLint.
import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  {
    linterOptions: { reportUnusedDisableDirectives: "error" },
    rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" },
  },
  {
    files: ["cmd/verify-docs/internal/site/**/*.js"],
    languageOptions: { sourceType: "script", globals: globals.browser },
  },
  {
    files: ["testenv/drivers/**/*.{js,mjs}"],
    languageOptions: { globals: globals.node },
  },
];
