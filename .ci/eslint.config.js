const { recommended } = require("@eslint/js").configs;

// TypeScript finds undefined names, and knows the browser's and those of a page's other files.
module.exports = [recommended, { languageOptions: { sourceType: "script" }, rules: { "no-undef": "off" } }];
