import js from "@eslint/js";
import globals from "globals";

const TEXT_STAYS_TEXT = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
    property,
    message: "Text from a file must stay text.",
}));

export default [
    {ignores: ["build*/"]},
    js.configs.recommended,
    {
        rules: {
            curly: "error",
            eqeqeq: "error",
            "max-len": ["error", 120],
            "no-eval": "error",
            "no-implied-eval": "error",
            "no-new-func": "error",
            "no-restricted-properties": ["error", ...TEXT_STAYS_TEXT],
            "no-var": "error",
            "prefer-const": "error",
            quotes: ["error", "double", {avoidEscape: true}],
            semi: "error",
        },
    },
    {ignores: ["**/processor.js", "**/serve.js"], languageOptions: {globals: globals.browser}},
    {files: ["**/processor.js"], languageOptions: {globals: {...globals.audioWorklet, WebAssembly: "readonly"}}},
    {files: ["**/serve.js", "bench/**", "tests/**"], languageOptions: {globals: globals.node}},
];
