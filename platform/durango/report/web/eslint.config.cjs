module.exports = [
  require("@eslint/js").configs.recommended,
  {
    languageOptions: {sourceType: "script", globals: {...require("globals").browser, Chart: "readonly"}},
    // Each page uses only some of the functions in common/.
    rules: {"no-unused-vars": ["error", {vars: "local"}]},
  },
];
