import js from "@eslint/js";

const rules = {
  ...js.configs.recommended.rules,
  eqeqeq: "error",
  "no-var": "error",
  "prefer-const": "error",
  "no-undef": "off", // tsc checks this, and knows the globals
};

export default [
  {
    files: ["internal/web/assets/**/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { ...rules, "no-unused-vars": ["error", { vars: "local" }] }, // the scripts share one scope
  },
  {
    files: ["editors/vscode/**/*.js"],
    languageOptions: { sourceType: "commonjs" },
    rules,
  },
];
