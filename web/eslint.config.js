// The linter's rules. `npm run lint` runs it from the top of the repository, so paths begin there.
import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  ...typescript.configs.recommended.map((config) => ({ ...config, files: ["**/*.ts"] })),
  {
    files: ["crates/playground/page/**"],
    rules: {
      // A spec may come from anyone, so nothing may turn text into markup.
      "no-restricted-properties": [
        "error",
        ...["innerHTML", "outerHTML", "insertAdjacentHTML", "setHTMLUnsafe"].map((property) => ({ property })),
      ],
    },
  },
  { files: ["web/**"], languageOptions: { globals: globals.node } },
];
