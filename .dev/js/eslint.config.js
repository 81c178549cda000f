// ./dev lint runs this from the top of the tree, with NODE_PATH leading to the packages.
const { configs } = require("@eslint/js");
const globals = require("globals");

module.exports = [
    configs.recommended,
    {
        rules: {
            eqeqeq: "error",
            "max-lines-per-function": ["error", 80],
            "no-var": "error",
            "prefer-const": "error",
        },
    },
    {
        files: ["lib/**/*.js"],
        languageOptions: { sourceType: "script", globals: globals.browser },
        rules: {
            // Names must stay text, so nothing may be parsed as HTML.
            "no-restricted-properties": [
                "error",
                ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
                    property,
                })),
            ],
        },
    },
    {
        files: ["tests/**/*.js", ".dev/**/*.js"],
        languageOptions: { sourceType: "commonjs", globals: globals.node },
    },
];
