import js from "@eslint/js";
import ts from "typescript-eslint";

export default [
  { ignores: ["dist", "target"] },
  js.configs.recommended,
  ...ts.configs.strictTypeChecked.map((config) => ({ ...config, files: ["page/**/*.ts"] })),
  {
    files: ["page/**/*.ts"],
    languageOptions: { parserOptions: { projectService: true } },
    rules: {
      "@typescript-eslint/no-confusing-void-expression": ["error", { ignoreArrowShorthand: true }],
      "@typescript-eslint/restrict-template-expressions": ["error", { allowNumber: true }],
    },
  },
  {
    files: ["*.js", "tests/*.js"],
    languageOptions: { globals: { Buffer: false, URL: false, URLSearchParams: false, console: false, process: false } },
  },
];
