import js from "@eslint/js";

export default [
  {
    ...js.configs.recommended,
    files: ["internal/web/assets/*.js"],
    languageOptions: { sourceType: "script" },
    rules: {
      ...js.configs.recommended.rules,
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      // The scripts share one scope, which tsc sees whole.
      "no-undef": "off",
      "no-unused-vars": ["error", { vars: "local" }],
    },
  },
];
